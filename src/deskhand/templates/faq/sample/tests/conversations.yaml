# `deskhand test` plays these.

- name: An answer names its source
  turns:
    - say: How do I renew a book?
      outcome: answer
      source: borrowing.md
      reply_has: My loans

- name: No answer is said plainly, with a way to reach a person
  turns:
    - say: Do you sell gift vouchers?
      outcome: decline
      source: none
      reply_has: [don't know, hello@riverside.example]
