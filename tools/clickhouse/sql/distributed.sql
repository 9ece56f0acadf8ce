
-- A session stays on one shard, with its resends, so each shard can tell what is tainted by itself.
CREATE TABLE IF NOT EXISTS telemetry.events AS telemetry.{stored}
ENGINE = Distributed('{cluster}', telemetry, {stored},
                     cityHash64(if(session_id = '', instance_id, session_id)));
