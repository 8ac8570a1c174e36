"""The shop skill: accounts, orders, returns, refunds and the catalogue."""
