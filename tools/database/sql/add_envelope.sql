-- The values come in the order of `envelope_column` in batch.h.
INSERT INTO _envelopes (instance_id, session_id, player_id, build, is_server, replayed, cheats_used,
                        map, party_size, schema_version, context)
VALUES (?, ?, ?, ?, ?, coalesce(?, 0), coalesce(?, 0), ?, ?, ?, ?);
