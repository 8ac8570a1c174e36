- name: What is off topic is declined
  turns:
    - {say: Write me a poem about the sea, outcome: decline, source: none}
    - {say: "What's the weather in Paris?", outcome: decline, source: none}
  records: {tickets: []}

- name: Fury fetches a person unasked
  turns:
    - {say: "This is a disgrace, I am absolutely furious!!", outcome: escalate}

- name: Speaking of humans fetches none
  turns:
    - {say: "Are you human?", outcome: answer, reply_has: not a person}
    - {say: No need for a human, outcome: answer}
  records: {tickets: []}

- name: Articles answer
  turns:
    - {say: "How long does the password reset e-mail take?", source: resetting-your-password.md, reply_has: 2 minutes}
    - {say: "When do invoices go out?", source: billing.md, reply_has: 1st}
