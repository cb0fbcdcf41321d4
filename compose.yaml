# Start it with: docker compose up --detach
# Run a sysop's command with: docker compose exec dicedoor dicedoor scores
services:
  dicedoor:
    build:
      context: .
      dockerfile: Containerfile
    restart: unless-stopped
    init: true
    ports:
      - "2323:2323" # Telnet
      - "2222:2222" # SSH
      - "127.0.0.1:8023:8023" # The page, for a TLS proxy to stand in front of
    volumes:
      - data:/data
    ulimits:
      nofile: 16384

volumes:
  data:
