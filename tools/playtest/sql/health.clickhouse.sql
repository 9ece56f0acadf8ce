SELECT uniqExactArray(session_ids) AS sessions,
       uniqExactArray(tainted_ids) AS tainted_sessions,
       uniqExactArray(player_ids) AS players,
       sum(unclean) AS crashes,
       sum(lines) AS events,
       sum(lost) AS lost_events,
       0 AS replayed_events
FROM (SELECT groupArrayIf(session_id, session_id != '') AS session_ids,
             groupArrayIf(session_id, session_id != '' AND cheated) AS tainted_ids,
             groupArrayIf(peer_player_id, peer_player_id != '') AS player_ids,
             countIf(session_id != '' AND NOT clean) AS unclean,
             sum(events) AS lines,
             -- A dropped event may also leave a gap, so the larger count is taken and not their sum.
             greatest(toFloat64(max(last_seq)) + 1 - lines, toFloat64(sum(dropped))) AS lost
      FROM telemetry.peers
      GROUP BY instance_id);
