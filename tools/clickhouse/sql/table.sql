-- Made by `telemetry catalogue sql`. Running it again keeps the events and replaces the views.
CREATE DATABASE IF NOT EXISTS telemetry;

-- A resent row equals the first. Merges remove it in time, and the views do so at once with FINAL.
CREATE TABLE IF NOT EXISTS telemetry.{stored} (
    schema_version UInt32,
    event          String,
    event_id       String,
    timestamp_ms   Int64,
    game_time      Float64,
    session_id     String,
    instance_id    String,
    seq            UInt64,
    player_id      String,
    is_server      UInt8,
    party_size     UInt32,
    build          String,
    map            String,
    cheats_used    UInt8,
    sample_rate    Float64,
    context        String,
    payload        String
) ENGINE = ReplacingMergeTree
PARTITION BY toYYYYMM(toDateTime(intDiv(timestamp_ms, 1000), 'UTC'))
ORDER BY (event, session_id, instance_id, seq, event_id);
