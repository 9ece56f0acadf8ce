CREATE VIEW events AS
SELECT schema_version, event, event_id, timestamp_utc, game_time, session_id, instance_id, seq,
       player_id, is_server, party_size, build, map, cheats_used, payload, context, sample_rate,
       replayed, extra,
       cheats_used OR coalesce(session_id IN (SELECT session_id FROM _runs WHERE tainted), 0)
           AS tainted
FROM _events JOIN _envelopes ON _envelopes.id = _events.envelope;

-- A row for each instance in each session, and one with a NULL session_id for the rest of its life.
-- The duration is session_ended's where there is one, as that does not follow the wall clock.
-- A dropped event may also leave a gap, so the larger count is taken and not their sum.
CREATE VIEW peers AS
SELECT session_id, instance_id,
       max(player_id) AS player_id,
       max(is_server) AS is_server,
       max(build) AS build,
       min(first_utc) AS started_utc,
       max(last_utc) AS ended_utc,
       round(coalesce(iif(sum(ends) >= sum(starts), sum(duration_s), NULL),
                      (julianday(max(last_utc)) - julianday(min(first_utc))) * 86400), 3)
           AS duration_s,
       sum(events) AS events,
       max(tainted) AS cheats_used,
       sum(ends) >= max(1, sum(starts)) AS ended_cleanly,
       CAST(max(total(gap), total(dropped)) AS INTEGER) AS events_lost,
       max(replayed) AS replayed
FROM (SELECT *, max(0, first_seq - coalesce(max(last_seq) OVER earlier + 1, 0)) AS gap
      FROM _runs
      WINDOW earlier AS (PARTITION BY instance_id ORDER BY first_seq
                         ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING))
WHERE events > 0
GROUP BY session_id, instance_id;

-- A replay is no peer of the session that it replays: it counts only where nothing else is known.
CREATE VIEW sessions AS
SELECT session_id,
       count(*) AS peers,
       count(DISTINCT nullif(player_id, '')) AS players,
       min(started_utc) AS started_utc,
       max(ended_utc) AS ended_utc,
       max(duration_s) AS duration_s,
       coalesce(max(build) FILTER (WHERE is_server), max(build)) AS build,
       sum(events) AS events,
       session_id IN (SELECT session_id FROM _runs WHERE tainted AND session_id NOT NULL) AS tainted,
       min(ended_cleanly) AS ended_cleanly,
       CAST(total(events_lost) AS INTEGER) AS events_lost,
       min(replayed) AS replayed
FROM (SELECT *, min(replayed) OVER (PARTITION BY session_id) AS only_replayed FROM peers)
WHERE session_id NOT NULL AND replayed = only_replayed
GROUP BY session_id;
