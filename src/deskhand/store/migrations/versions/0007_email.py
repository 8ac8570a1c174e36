"""Mail as a channel, and when each job was made."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("deskhand_jobs", sa.Column("created_at", sa.DateTime(), nullable=True))
