# The records that this desk began with. Each conversation in tests/ starts from them too.
customers:
  - {id: C-2001, name: Alice Nguyen, email: alice@example.com}
  - {id: C-2002, name: Ben Okafor, email: ben@example.com}
  - {id: C-2003, name: Carla Rossi, email: carla@example.com}
tickets:
  - id: TKT-0991
    customer: C-2002
    status: resolved
    team: billing
    days_ago: 21
    summary: A wrong charge on an invoice.
  - id: TKT-1042
    customer: C-2001
    status: open
    days_ago: 2
    summary: Cannot sign in after a password reset.
  - id: TKT-1105
    customer: C-2003
    status: pending
    team: technical
    days_ago: 1
    summary: The CRM integration does not sync.
