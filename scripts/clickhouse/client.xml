<?xml version="1.0"?>
<!-- How scripts/cluster reaches a shard, with no password on a command line. -->
<config>
    <host>127.0.0.1</host>
    <port>@TCP_PORT@</port>
    <password>@ADMIN_PASSWORD@</password>
</config>
