services:
  desk:
    build: .
    # The folder must be writable, so the desk runs as whoever owns it.
    user: ${DESK_OWNER:-1000:1000}
    volumes:
      - ${DESK_FOLDER:?Set DESK_FOLDER}:/desk
    environment:
      DESKHAND_DATABASE_URL: postgresql://deskhand@database/deskhand
      PGPASSWORD: ${DATABASE_PASSWORD:?Set DATABASE_PASSWORD}
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      database:
        condition: service_healthy
    stop_grace_period: 40s
    restart: unless-stopped

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: deskhand
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?Set DATABASE_PASSWORD}
    volumes:
      - records:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, deskhand]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  records:
