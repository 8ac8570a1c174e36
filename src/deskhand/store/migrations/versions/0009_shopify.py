"""What is kept of a Shopify store."""

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    pass
