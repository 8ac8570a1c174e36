# `deskhand test` plays these, each on a fresh copy of samples.yaml.

- name: An article first, then the ticket, then one escalation
  turns:
    - say: I can't sign in to my account
      outcome: answer
      source: trouble-signing-in.md
    - say: Tried that, look at ticket 1042
      reply_has: open
      reply_lacks: password reset
    - say: I've waited two days. I want a real person.
      outcome: escalate
      reply_has: [TKT-1042, number 1]
    - say: I'm using Firefox, if that helps
      agent: escalation
  records:
    tickets:
      - {priority: high, summary_has: TKT-1042}

- name: Each problem goes to its team
  turns:
    - say: What are your opening hours?
      source: opening-hours.md
    - say: I was charged twice
      outcome: route
      reply_has: e-mail address
    - say: maria@example.com
    - say: Someone else is in my account
      outcome: route
    - say: Delete my account
      outcome: route
  records:
    tickets:
      - {team: billing, contact: maria@example.com}
      - {team: security, priority: urgent}
      - {team: accounts}

- name: An article that did not help is not sent again
  turns:
    - say: My export fails
      source: exports.md
    - say: Still not working
      outcome: escalate
      source: none
  records:
    tickets:
      - {team: technical, summary_has: export}

- name: A second unanswered question fetches a person
  turns:
    - say: Do you have an Android app?
      outcome: decline
      reply_has: person
    - say: Are you SOC 2 certified?
      outcome: escalate

- name: A plan is paused only after a yes
  user: ben@example.com
  turns:
    - say: Pause my plan for 2 months
      outcome: ask
      actions: {pause_plan: awaiting_customer}
    - say: yes
      actions: {pause_plan: done}

- name: The technical specialist reads the status log
  turns:
    - say: Are there any known incidents?
      agent: technical
      reply_has: CRM
