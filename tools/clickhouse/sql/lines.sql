    SELECT schema_version, event, event_id, timestamp_ms, game_time, session_id, instance_id, seq,
           player_id, is_server, party_size, build, map, cheats_used, sample_rate, context, payload,
           if(sample_rate > 0 AND sample_rate < 1, 1 / sample_rate, 1) AS weight,
           cheats_used OR session_id IN
               (SELECT session_id FROM telemetry.{stored}
                WHERE cheats_used AND session_id != '') AS tainted,
           NOT is_server AND (event, session_id) IN
               (SELECT event, session_id FROM telemetry.{stored}
                WHERE {echoed} AND is_server AND session_id != '') AS is_echo
    FROM telemetry.events FINAL
