-- Erases the player whose player_id is ?1. The statements run in order, in one transaction.

-- The lines of the player's game from before it learned its id are the player's too.
CREATE TEMP TABLE instances AS
SELECT DISTINCT instance_id FROM _envelopes WHERE player_id = ?1 AND instance_id NOT NULL;

CREATE TEMP TABLE doomed AS
SELECT id FROM _envelopes
WHERE player_id = ?1
   OR (coalesce(player_id, '') = '' AND is_server IS NOT 1 AND instance_id IN temp.instances);

INSERT OR IGNORE INTO _forgotten
SELECT tombstone(instance_id) FROM temp.instances UNION ALL SELECT tombstone(?1);

DELETE FROM _other_ids WHERE event_id IN
    (SELECT other_id(event_id) FROM _events WHERE id < 1 << 32 AND envelope IN temp.doomed);

UPDATE temp.erased
SET events = events + (SELECT count(*) FROM _events WHERE envelope IN temp.doomed);
DELETE FROM _events WHERE envelope IN temp.doomed;
DELETE FROM _envelopes WHERE id IN temp.doomed;

-- An emptied run still taints its session, and keeps another player on the same instance from
-- seeming to have lost events.
UPDATE _runs
SET player_id = NULL, build = NULL, first_utc = NULL, last_utc = NULL,
    events = 0, starts = 0, ends = 0, dropped = 0
WHERE player_id = ?1
   OR (coalesce(player_id, '') = '' AND is_server IS NOT 1 AND instance_id IN temp.instances);

UPDATE _runs SET instance_id = NULL, first_seq = NULL, last_seq = NULL
WHERE events = 0
  AND instance_id NOT IN (SELECT instance_id FROM _envelopes WHERE instance_id NOT NULL);

DELETE FROM _runs WHERE events = 0 AND instance_id IS NULL AND NOT tainted;

-- Others name the player in their payloads. ?2 is the same id, or NULL when it is not 32 hex
-- digits, since a short one could be part of any text.
UPDATE _events SET payload = replace(payload, ?2, ''), extra = replace(extra, ?2, '')
WHERE instr(payload, ?2) OR instr(extra, ?2);
UPDATE temp.erased SET mentions = mentions + changes();

UPDATE temp.erased SET mentions = mentions + (SELECT count(*) FROM _events WHERE envelope IN
    (SELECT id FROM _envelopes WHERE instr(context, ?2)));
UPDATE _envelopes SET context = replace(context, ?2, '') WHERE instr(context, ?2);

DROP TABLE temp.doomed;
DROP TABLE temp.instances;
