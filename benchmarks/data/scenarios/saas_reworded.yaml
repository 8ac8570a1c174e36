# Far from the desk's examples, and written before any brain was tried on them.
- {name: Hours, turns: [{say: "Will anybody pick up on a Saturday?", source: opening-hours.md}]}
- {name: Leaving, turns: [{say: "If I quit today, am I locked out tonight?", source: cancelling.md}]}
- {name: Data out, turns: [{say: "I'd like all my stuff in a spreadsheet", source: exports.md}]}
- {name: Two debits, turns: [{say: "My bank shows your name two times for March", outcome: route}]}
- {name: A break, user: ben@example.com, turns: [{say: "I'm off travelling, so freeze things for 3 months", actions: {pause_plan: awaiting_customer}}]}
- {name: Languages, turns: [{say: "Is the interface available in Japanese?", outcome: decline}]}
- {name: Discounts, turns: [{say: "Do charities get a discount?", outcome: decline}]}
- {name: Arithmetic, turns: [{say: "What is the capital of Australia?", outcome: decline}]}
