-- The peer of `telemetry collect`: the same lines into a database file, each event_id once.
-- The columns are given, so nothing is sniffed, and with their narrowest types. DuckDB's guide to
-- performance advises the setting for large imports. It uses every core.
SET preserve_insertion_order = false;

CREATE TABLE events AS
SELECT DISTINCT ON (event_id) *
FROM read_ndjson(['events/*.jsonl', 'again/*.jsonl'], columns = {
    schema_version: 'INTEGER', event: 'VARCHAR', event_id: 'UUID', timestamp_utc: 'TIMESTAMP',
    game_time: 'DOUBLE', session_id: 'UUID', instance_id: 'VARCHAR', seq: 'UBIGINT',
    player_id: 'VARCHAR', is_server: 'BOOLEAN', party_size: 'INTEGER', build: 'VARCHAR',
    map: 'VARCHAR', cheats_used: 'BOOLEAN', payload: 'JSON'
});
