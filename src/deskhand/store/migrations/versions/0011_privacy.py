"""A chain through the audit trail, and what erasure needs to remember."""

import sqlalchemy as sa
from alembic import op

from deskhand.store import chain
from deskhand.store.schema import Moment

revision = "0011"
down_revision = "0010"

_AUDIT = "deskhand_audit"
_AT_ONCE = 1000


def upgrade() -> None:
    for name in ("salt", "seal", "digest"):
        op.add_column(_AUDIT, sa.Column(name, sa.String()))
    op.add_column(_AUDIT, sa.Column("erased_in", sa.BigInteger()))
    for name in ("conversation_id", "erased_in"):
        filled = sa.text(f"{name} IS NOT NULL")
        op.create_index(f"ix_{_AUDIT}_{name}", _AUDIT, [name], sqlite_where=filled, postgresql_where=filled)
    op.execute(f"UPDATE {_AUDIT} SET conversation_id = record, record = NULL WHERE event = 'test_saved'")
    _chain_what_is_there()
    # Each row that is deleted is first looked for among those that may refer to it.
    op.create_index("ix_deskhand_feedback_conversation_id", "deskhand_feedback", ["conversation_id"])
    op.create_index("ix_deskhand_food_orders_action_id", "deskhand_food_orders", ["action_id"])
    op.create_table(
        "deskhand_erasure_keys",
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_deskhand_erasure_keys")),
    )
    op.create_table(
        "deskhand_erased",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("erased_at", sa.DateTime(), nullable=False),
        sa.Column("erasure", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_deskhand_erased")),
    )
    op.create_table(
        "deskhand_quotations",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("whose", sa.String()),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deskhand_quotations")),
    )


def _chain_what_is_there() -> None:
    db, last, before = op.get_bind(), 0, ""
    audit = sa.Table(_AUDIT, sa.MetaData(), sa.Column("at", Moment), autoload_with=db)
    in_order = sa.select(audit).order_by(audit.c.id).limit(_AT_ONCE)
    while entries := db.execute(in_order.where(audit.c.id > last)).mappings().all():
        links = []
        for entry in entries:
            links.append({**chain.link(entry, before), "key": entry["id"]})
            last, before = entry["id"], links[-1]["digest"]
        db.execute(audit.update().where(audit.c.id == sa.bindparam("key")), links)
