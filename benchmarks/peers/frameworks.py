"""Each peer as its own docs set it up, with its history in a SQLite file. Each yields a way to chat."""

import sqlite3
from contextlib import asynccontextmanager, closing

from benchmarks.mock_model import NAME
from benchmarks.peers.shop import INSTRUCTIONS, TOOLS

_KEY = "none"


@asynccontextmanager
async def openai_agents(url, folder):
    import agents
    from openai import AsyncOpenAI

    agents.set_tracing_disabled(True)
    agent = agents.Agent(
        name="Assistant",
        instructions=INSTRUCTIONS,
        model=agents.OpenAIChatCompletionsModel(NAME, AsyncOpenAI(base_url=url, api_key=_KEY)),
        tools=[agents.function_tool(each) for each in TOOLS],
    )
    sessions = {}

    async def chat(conversation, text):
        if conversation not in sessions:
            sessions[conversation] = agents.SQLiteSession(conversation, folder / "history.db")
        return (await agents.Runner.run(agent, text, session=sessions[conversation])).final_output

    yield chat


@asynccontextmanager
async def langgraph(url, folder):
    """LangGraph's own prebuilt agent is deprecated in favour of this one."""
    from langchain.agents import create_agent
    from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

    async with AsyncSqliteSaver.from_conn_string(str(folder / "history.db")) as saver:
        agent = create_agent(_chat_openai(url), TOOLS, system_prompt=INSTRUCTIONS, checkpointer=saver)

        async def chat(conversation, text):
            asked = {"messages": [{"role": "user", "content": text}]}
            # Its fastest way: one checkpoint a turn, in place of one a step.
            state = await agent.ainvoke(
                asked, {"configurable": {"thread_id": conversation}}, durability="exit"
            )
            return state["messages"][-1].text

        yield chat


@asynccontextmanager
async def pydantic_ai(url, folder):
    """It has no store on disk. This is its chat example's: a row of JSON for each turn's new messages."""
    from pydantic_ai import Agent, ModelMessagesTypeAdapter
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    model = OpenAIChatModel(NAME, provider=OpenAIProvider(base_url=url, api_key=_KEY))
    agent = Agent(model, instructions=INSTRUCTIONS, tools=TOOLS)

    async def chat(conversation, text):
        rows = db.execute("SELECT messages FROM turns WHERE conversation = ? ORDER BY rowid", [conversation])
        history = [each for (row,) in rows for each in ModelMessagesTypeAdapter.validate_json(row)]
        result = await agent.run(text, message_history=history)
        with db:
            db.execute("INSERT INTO turns VALUES (?, ?)", [conversation, result.new_messages_json()])
        return result.output

    with closing(sqlite3.connect(folder / "history.db")) as db:
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE turns (conversation, messages);"
            "CREATE INDEX by_conversation ON turns (conversation)"
        )
        yield chat


@asynccontextmanager
async def promptise(url, folder):
    from promptise import build_agent
    from promptise.conversations import SQLiteConversationStore

    store = SQLiteConversationStore(str(folder / "history.db"))
    agent = await build_agent(
        model=_chat_openai(url), instructions=INSTRUCTIONS, extra_tools=TOOLS, conversation_store=store
    )
    try:
        yield lambda conversation, text: agent.chat(text, session_id=conversation)
    finally:
        await agent.shutdown()


def _chat_openai(url):
    from langchain_openai import ChatOpenAI

    return ChatOpenAI(model=NAME, base_url=url, api_key=_KEY)


PEERS = {
    "openai-agents": openai_agents,
    "langgraph": langgraph,
    "pydantic-ai": pydantic_ai,
    "promptise": promptise,
}
