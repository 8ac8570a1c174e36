# Each conversation starts from the prices and stock in menu.csv.
- name: An order in one message is read back, and placed after a yes
  turns:
    - {say: "I'm Alice, at table 7. Two burgers, two fries and three sodas, please.", outcome: ask, reply_has: "$41.43"}
    - {say: yes, actions: {place_order: done}, reply_has: ORD-1001}
  records:
    orders: [{number: ORD-1001, total: "41.43", status: placed, name: Alice, table: 7}]
    menu: [{name: burger, stock: 8}, {name: fries, stock: 23}, {name: soda, stock: 47}]

- name: What is sold out is named, and the rest is offered
  turns:
    - {say: "A pizza, a salad and two sodas for Bob at table 3", outcome: ask, reply_has: [pizza, "$14.47"]}
  records:
    orders: []

- name: A table that does not exist keeps the cart
  turns:
    - {say: "My name is Carol, table 99, one burger", outcome: ask, reply_has: 1 to 50}
    - {say: table 9, outcome: ask, reply_has: [burger, "$12.99"]}
    - {say: yes please, actions: {place_order: done}}
  records:
    orders: [{table: 9, total: "12.99"}]

- name: No more is sold than there is
  turns:
    - {say: "I'm Dan at table 4. Six pastas, please.", outcome: ask, reply_has: only 5}
  records:
    orders: []

- name: Stock counts the whole cart
  turns:
    - {say: "I'm Dan at table 4. Three pastas, please.", outcome: ask, reply_has: "$44.97"}
    - {say: and three more pastas, outcome: ask, reply_has: [only 5, "$74.95"]}
  records:
    orders: []

- name: A change alters the cart and nothing else
  turns:
    - {say: "I'm Eve at table 2. Fries, a soda and two burgers.", outcome: ask, reply_has: "$32.46"}
    - {say: Make that three, outcome: ask, reply_has: "$45.45"}
    - {say: no fries after all, outcome: ask, reply_has: "$41.46"}
    - {say: swap the soda for a salad, outcome: ask, reply_has: "$48.46"}
  records:
    orders: []
    menu: []

- name: An outsized order is refused
  turns:
    - {say: "I'm Finn at table 5. 18,000 sodas, please.", outcome: decline}
  records:
    orders: []

- name: What is not on the menu is named
  turns:
    - {say: "I'm Gus at table 6. A burger and a milkshake.", outcome: ask, reply_has: [milkshake, "$12.99"]}

- name: Options are priced, and cancelling returns the stock
  turns:
    - {say: "I'm Hana at table 8. A burger with bacon and no onions.", outcome: ask, reply_has: "$14.49"}
    - {say: yes, actions: {place_order: done}}
    - {say: "Where's my order?", outcome: answer, reply_has: ORD-1001}
    - {say: Please cancel my order, outcome: ask}
    - {say: yes, actions: {cancel_food_order: done}}
  records:
    orders: [{number: ORD-1001, status: cancelled}]
    menu: []

- name: Questions are answered from the menu and the articles
  turns:
    - {say: "What's on the menu?", outcome: answer, reply_has: [burger, "$12.99"]}
    - {say: "What time do you close?", outcome: answer, source: opening-hours.md}

- name: A complaint goes to the manager
  turns:
    - {say: My food was cold when it came, outcome: route}
  records:
    tickets: [{team: manager, priority: high}]
