# The records that this desk began with. Each conversation in tests/ starts from them too.
# These PINs are samples. Real ones are imported or set from Python, and only their hashes are kept.
customers:
  - {id: C-1001, name: Priya Raman, email: priya@example.com, address: "4 Lake View, Austin, TX 78701"}
  - {id: C-1002, name: John Doe, email: john@example.com, pin: "1234", address: "12 Elm Street, Dayton, OH 45402"}
  - {id: C-1003, name: Jane Smith, email: jane@example.com, pin: "5678", address: "90 Hill Road, Salem, OR 97301"}
  - {id: C-1004, name: María José O'Neill, email: maria@example.com, pin: "2468"}
orders:
  - number: ORD-5001
    customer: C-1001
    days_ago: 8
    status: shipped
    tracking: TRK-88421
    items: [{name: Widget Pro, price: 49.99}]
  - {number: ORD-5002, customer: C-1002, days_ago: 45, items: [{name: Mouse, price: 25}]}
  - {number: ORD-5003, customer: C-1002, days_ago: 10, items: [{name: Laptop, price: 1200}]}
  - {number: ORD-5004, customer: C-1003, days_ago: 5, items: [{name: Keyboard, price: 75}]}
  # A refund of this needs a second factor,
  - {number: ORD-5005, customer: C-1004, days_ago: 12, items: [{name: Camera, price: 1800}]}
  # and of all of this, staff approval too.
  - {number: ORD-5006, customer: C-1004, days_ago: 9, items: [{name: Studio Monitor, price: 800, quantity: 3}]}
  # Furniture must come back first.
  - {number: ORD-5007, customer: C-1004, days_ago: 7, items: [{name: Office Chair, price: 240}]}
  # This can still be cancelled or redirected.
  - number: ORD-5008
    customer: C-1004
    days_ago: 1
    status: placed
    address: 7 Quay Street, Portland, ME 04101
    items: [{name: Desk Lamp, price: 35}, {name: USB Cable, price: 9, quantity: 2}]
products:
  - {sku: LAP-1, name: Laptop, type: computer, price: 1200, stock: 4, description: A light 14-inch notebook.}
  - {sku: TAB-1, name: Tablet, type: computer, price: 450, stock: 7}
  - {sku: MON-1, name: Studio Monitor, type: display, price: 800, stock: 5, description: A 27-inch screen.}
  - {sku: MOU-1, name: Mouse, type: accessory, price: 25, stock: 40, description: Wireless and quiet.}
  - {sku: KEY-1, name: Keyboard, type: accessory, price: 75, stock: 12, description: Mechanical and wireless.}
  - {sku: USB-1, name: USB Cable, type: accessory, price: 9}
  - {sku: HEA-1, name: Headphones, type: accessory, price: 120, stock: 0}
  - {sku: WID-1, name: Widget Pro, type: gadget, price: 49.99, stock: 25}
  - {sku: CAM-1, name: Camera, type: gadget, price: 1800, stock: 2}
  - {sku: CHA-1, name: Office Chair, type: furniture, price: 240, stock: 6}
  - {sku: LAM-1, name: Desk Lamp, type: lighting, price: 35, stock: 18}
  - {sku: GIF-1, name: Gift Card, type: gift card, price: 50}
