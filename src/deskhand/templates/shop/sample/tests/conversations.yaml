- name: A customer verifies, picks an order and is refunded
  turns:
    - {say: Hello, outcome: answer}
    - {say: Show me my order history, outcome: ask, reply_lacks: Laptop}
    - {say: "John Doe, 1234", outcome: answer, reply_has: [Laptop, Mouse]}
    - {say: I want a refund, outcome: ask, reply_has: Which}
    - {say: the laptop, outcome: ask, reply_has: "$1,200"}
    - {say: yes, actions: {refund_order: pending}}
    - {say: "Great service, 5 stars", actions: {take_feedback: done}}
  records:
    refunds: [{order: ORD-5003, amount: "1200.00", status: pending}]
    feedback: [{rating: 5}]

- name: The rules refuse, and say why
  user: john@example.com
  turns:
    - {say: Please refund the mouse, outcome: decline, reply_has: 30 days}
    - {say: Refund order ORD-5004, outcome: decline, reply_has: couldn't find, reply_lacks: Keyboard}
  records:
    refunds: []

- name: Only a plain yes counts
  user: john@example.com
  turns:
    - {say: Refund the laptop, outcome: ask}
    - {say: yes if it's free, outcome: ask}
    - {say: yes, after_minutes: 60, outcome: ask}
    - {say: no, actions: {refund_order: cancelled}}
  records:
    refunds: []

- name: A large refund needs a second factor and then staff
  turns:
    - {say: "I'm Maria Jose O'Neill, PIN 2468. Please refund the monitors.", outcome: ask, reply_has: code}
    - {say: "{code}", outcome: ask, reply_has: "$2,400"}
    - {say: yes, outcome: route, actions: {refund_order: awaiting_staff}}
  records:
    refunds: []

- name: Furniture comes back first
  user: C-1004
  turns:
    - {say: I'd like to return the chair, outcome: ask}
    - {say: go ahead, reply_has: Depot Road}
  records:
    refunds: [{order: ORD-5007, stage: awaiting_goods}]

- name: An order is cancelled before dispatch
  user: C-1004
  turns:
    - {say: Cancel my last order, outcome: ask, reply_has: "$53.00"}
    - {say: yes please, reply_has: is cancelled}
  records:
    orders: [{number: ORD-5008, status: cancelled}]

- name: A guest sees only the status
  turns:
    - {say: "Where is ORD-5001? My e-mail is priya@example.com", reply_has: TRK-88421, reply_lacks: Widget}

- name: A question about the policy needs no identity
  turns:
    - {say: "What's your returns policy?", source: returns.md}
    - {say: "How long does express shipping take?", source: shipping.md}
