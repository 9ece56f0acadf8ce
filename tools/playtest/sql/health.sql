WITH kept_peers AS (SELECT * FROM main.peers WHERE replayed <= {include_replays}),
     kept_sessions AS (SELECT * FROM main.sessions WHERE replayed <= {include_replays}),
     -- A dropped event may also leave a gap, so the larger count is taken and not their sum.
     losses AS (SELECT max(coalesce(max(last_seq) + 1 - total(last_seq - first_seq + 1), 0),
                           total(dropped)) AS lost
                FROM _runs WHERE replayed <= {include_replays} GROUP BY instance_id)
SELECT (SELECT count(*) FROM kept_sessions) AS sessions,
       (SELECT total(tainted) FROM kept_sessions) AS tainted_sessions,
       count(DISTINCT nullif(player_id, '')) AS players,
       total(session_id NOT NULL AND NOT ended_cleanly) AS crashes,
       total(events) AS events,
       (SELECT total(lost) FROM losses) AS lost_events,
       (SELECT total(events) FROM _runs WHERE replayed) AS replayed_events
FROM kept_peers;
