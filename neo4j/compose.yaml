# Neo4j in Docker, on this machine only:
#   export NEO4J_URI=bolt://127.0.0.1:7687 NEO4J_PASSWORD=<eight characters or more>
#   docker compose -f neo4j/compose.yaml up --detach --wait
name: factloom
services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to the password that Neo4j should have}
      NEO4J_dbms_usage__report_enabled: 'false'
      NEO4J_client_allow__telemetry: 'false'
      NEO4J_db_index_fulltext_eventually__consistent__refresh__interval: 10s
    volumes:
      - data:/data
    # Docker would kill it after ten seconds, in the middle of its last checkpoint.
    stop_grace_period: 2m
    healthcheck:
      test: wget --quiet --spider http://127.0.0.1:7474
      interval: 2s
      retries: 60
volumes:
  data:
