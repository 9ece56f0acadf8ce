SELECT panel, ifNull(reason, '') AS label, sum(weight) AS value, count() AS n
FROM (SELECT 'refused interactions' AS panel, reason, weight FROM {interaction_refused}
      UNION ALL
      SELECT 'rejected assemblies' AS panel, reason, weight FROM {assembly_rejected})
GROUP BY panel, label
ORDER BY panel, value DESC, label;
