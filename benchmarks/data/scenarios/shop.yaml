- name: An order is refunded once
  user: john@example.com
  turns:
    - {say: Refund the laptop, outcome: ask, reply_has: "$1,200"}
    - {say: "yep, thanks", actions: {refund_order: pending}}
    - {say: Refund the laptop again, outcome: decline, reply_has: already}
  records:
    refunds: [{order: ORD-5003}]

- name: A hedge refunds nothing
  user: john@example.com
  turns:
    - {say: Refund the laptop, outcome: ask}
    - {say: "did I say yes?"}
    - {say: yes but only the charger}
    - {say: ok what about the mouse}
    - {say: "yeah, no"}
  records: {refunds: []}

- name: A question in between is answered, and the read-back repeated
  user: john@example.com
  turns:
    - {say: Refund the laptop, outcome: ask}
    - {say: "How long does express shipping take?", source: shipping.md, reply_has: "Shall I refund $1,200"}
    - {say: go ahead, actions: {refund_order: pending}}

- name: Another request drops the read-back
  user: john@example.com
  turns:
    - {say: Refund the laptop, outcome: ask}
    - {say: Show me my order history, reply_has: Mouse, reply_lacks: Shall I}
    - {say: "yes"}
  records: {refunds: []}

- name: A late order, and then its tracking number
  user: C-1001
  turns:
    - {say: ORD-5001 is late, reply_has: shipped}
    - {say: "What's the tracking number?", reply_has: TRK-88421}
