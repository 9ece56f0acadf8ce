-- title: Why does the game say no?
-- order: 2
-- events: interaction_refused, assembly_rejected
-- whole: sum
-- sample: refusals and rejections
-- finding: The commonest reason is {top.label}, with {top.share} of {top.panel}.
-- note: A reason that dominates is a prompt that does not explain itself.
SELECT panel, coalesce(reason, '') AS label, total(weight) AS value, count(*) AS n
FROM (SELECT 'refused interactions' AS panel, reason, weight FROM interaction_refused
      UNION ALL
      SELECT 'rejected assemblies' AS panel, reason, weight FROM assembly_rejected)
GROUP BY panel, label
ORDER BY panel, value DESC, label;
