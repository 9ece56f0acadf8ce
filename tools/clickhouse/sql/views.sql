
-- Each event once. `is_echo` marks a client's line of an event that the session's server emits too.
DROP TABLE IF EXISTS telemetry.unique_events;
CREATE VIEW telemetry.unique_events AS
{lines};

-- A row for each instance in each session, and one with no session_id for the rest of its life.
DROP TABLE IF EXISTS telemetry.peers;
CREATE VIEW telemetry.peers AS
    SELECT session_id, instance_id,
           max(player_id) AS peer_player_id,
           max(is_server) AS peer_is_server,
           max(build) AS peer_build,
           min(timestamp_ms) AS started_ms,
           max(timestamp_ms) AS ended_ms,
           count() AS events,
           max(seq) AS last_seq,
           max(cheats_used) AS cheated,
           countIf(event = 'session_ended') >= greatest(1, countIf(event = 'session_started'))
               AS clean,
           sum(if(event = 'events_dropped', visitParamExtractUInt(payload, 'count'), 0)) AS dropped
    FROM telemetry.events FINAL
    GROUP BY session_id, instance_id;

DROP TABLE IF EXISTS telemetry.sessions;
CREATE VIEW telemetry.sessions AS
    SELECT session_id,
           count() AS peers,
           uniqExactIf(peer_player_id, peer_player_id != '') AS players,
           min(started_ms) AS timestamp_ms,
           max(ended_ms - started_ms) / 1000 AS duration_s,
           argMax(peer_build, (peer_is_server, peer_build)) AS build,
           max(cheated) AS tainted,
           min(clean) AS ended_cleanly
    FROM telemetry.peers
    WHERE session_id != ''
    GROUP BY session_id;
