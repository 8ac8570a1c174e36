"""What a gateway knows a payment and a refund by."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("deskhand_orders", sa.Column("payment", sa.String(), nullable=True))
    for name in ("payment", "reference", "note"):
        op.add_column("deskhand_refunds", sa.Column(name, sa.String(), nullable=True))
