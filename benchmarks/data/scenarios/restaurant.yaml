- name: A terse order with typos
  turns:
    - {say: "2 burgrs 2 frys 3 cokes, tabel 7, name is tom", outcome: ask, reply_has: "$41.43"}
    - {say: go ahead, reply_has: ORD-1001}
  records:
    orders: [{total: "41.43", name: Tom, table: 7}]
- name: An order in pieces
  turns:
    - {say: table 7}
    - {say: a couple of hamburgers and two portions of chips, reply_has: "$33.96"}
    - {say: oh and three colas, reply_has: name}
    - {say: Dmitri, reply_has: "$41.43"}
    - {say: sounds good, actions: {place_order: done}}
- name: The rest is offered, and something else is taken instead
  turns:
    - {say: "1 margherita, 1 salad, 2 pop / Eve / table 5", outcome: ask, reply_has: [sold out, "$14.47"]}
    - {say: ok pasta instead then, reply_has: "$29.46"}
  records:
    orders: []
- name: A wrong table, and too many
  turns:
    - {say: "Lou here at table ninety nine, half a dozen spaghetti", reply_has: [1 to 50, only 5]}
    - {say: oops I meant 29, reply_has: [table 29, "$74.95"]}
- name: Changes in other words
  turns:
    - {say: "Al, table 1: burger, fries, soda", reply_has: "$19.47"}
    - {say: scratch the chips, reply_has: "$15.48"}
    - {say: salad rather than the coke, reply_has: "$22.48"}
    - {say: three burgers not one, reply_has: "$48.46"}
    - {say: and eighteen thousand cokes, outcome: decline, reply_has: "$48.46"}
  records:
    orders: []
