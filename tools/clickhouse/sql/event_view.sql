
DROP TABLE IF EXISTS telemetry.`{event}`;
CREATE VIEW telemetry.`{event}` AS SELECT
{fields}    *
FROM (SELECT {envelope} FROM (
{lines}    WHERE event = '{event}'));
