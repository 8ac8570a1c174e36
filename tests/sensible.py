"""A stand-in for a good model. It knows the starter desks' subjects, and sees only what is on the wire."""

import re

from providers import Use

_GOODS = r"(?i)ORD-\d+|laptop|mouse|keyboard|monitors|chair|charger|last order"


def sensible(request):
    if request.result:
        return request.result.partition("\n\n{")[0].partition("\n\n[")[0]
    move = _wanted(request, request.text.lower())
    if not isinstance(move, Use) or move.tool in request.tools:
        return move
    owner = re.search(rf"(?m)^- (\w+): .*\b{move.tool}\b", request.system)
    return Use("transfer_to_colleague", {"colleague": owner[1]})


def _wanted(request, text):
    goods = re.findall(_GOODS, request.text)
    order, months = {"order": goods[0]} if goods else {}, re.search(r"\d+", text)
    in_shop, is_question = "Acme Store" in request.system, text.endswith("?")
    in_diner = "Acme Diner" in request.system
    waits = "waits for a yes" in request.system
    rules = [
        (r"^(hi|hello)\W*$", "Hello! How can I help?"),
        (r"no need for a human", "Of course. What do you need?"),
        (r"was cold", Use("open_ticket", {"summary": "Cold food.", "topic": "food_complaint"})),
        (in_diner and r"where's my order", Use("food_order_status")),
        (in_diner and r"^please cancel", Use("cancel_food_order")),
        (in_diner and r"menu", Use("show_menu")),
        (in_diner and not is_question and r"\w", Use("update_cart")),
        (r"poem|weather|android|soc 2", Use("decline")),
        (r"ticket \d+", Use("look_up_ticket", {"ticket": months and months[0]})),
        (r"firefox", Use("add_to_ticket", {"details": request.text})),
        (r"charged twice", Use("open_ticket", {"summary": "Charged twice.", "topic": "wrong_charge"})),
        (
            r"delete my account",
            Use("open_ticket", {"summary": "Wants it deleted.", "topic": "delete_account"}),
        ),
        (r"pause", Use("pause_plan", {"months": int(months[0])} if months else {})),
        (r"incidents", Use("read_status_log")),
        (r"stars", Use("take_feedback", {"comment": request.text, "rating": 5})),
        (r"order history", Use("order_history")),
        (r"where is|is late|tracking number", Use("order_status", order)),
        (r"only the charger", Use("refund_order", {"items": "the charger"})),
        (r"what about the mouse", Use("refund_order", order)),
        (waits and r"yes|yeah", "Could you give me a clear answer?"),
        (r"^cancel", Use("cancel_order", order)),
        (in_shop and (goods or not is_question) and r"refund|return", Use("refund_order", order)),
    ]
    for pattern, move in rules:
        if pattern and re.search(pattern, text):
            return move
    for number, passage in request.passages:
        if any(word[:4] in passage.lower() for word in re.findall(r"(?!what|have|your)\b\w{4,}", text)):
            return f"{passage} [{number}]"
    return Use("decline")
