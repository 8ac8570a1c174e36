"""How a visitor proves who they are. Code does all of it, so no brain sees a secret or grants an identity."""
