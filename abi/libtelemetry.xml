<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libtelemetry.so.0'>
  <elf-function-symbols>
    <elf-symbol name='telemetry_add_row' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_begin_frame' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_begin_phase' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_begin_session' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_check_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_console' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_copy_short_string' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_emit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_emit_typed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_end_frame' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_end_session' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_erase' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_event_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_excuse_stall' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_finish_replay' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_flush' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_format_line' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_get_config' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_get_consent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_get_counts' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_get_mode' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_get_replay_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_get_stream' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_hash_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_install_crash_handler' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_journal_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_jsonl_sink' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_launch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_line_capacity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_load_landed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_log_sink' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_make_stream' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_mark' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_mark_cheat_used' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_memory_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_memory_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_memory_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_memory_line' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_memory_sink' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_next_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_next_field' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_next_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_null_sink' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_prepare_thread_for_crash' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_random' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_random_below' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_random_unit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_read_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_read_clock' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_read_value' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_record_exception' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_record_log' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_register_generator' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_register_section' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_register_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_report_crash' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_reseed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_seed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_session_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_set_consent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_set_context' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_set_game_time' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_set_map' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_set_minimised' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_set_party_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_set_player_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_set_rate_limit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_set_sample_rate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_set_server' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_set_sink' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_setting' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_start_journal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_start_replay' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_status_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_stop_journal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_tee_sink' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_trace_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_trace_flush' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_trace_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_trace_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_visit_sections' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='warning.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='telemetry_status' id='876424d2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TELEMETRY_OK' value='0'/>
      <enumerator name='TELEMETRY_INVALID' value='1'/>
      <enumerator name='TELEMETRY_NO_MEMORY' value='2'/>
      <enumerator name='TELEMETRY_IO_ERROR' value='3'/>
      <enumerator name='TELEMETRY_TIMED_OUT' value='4'/>
      <enumerator name='TELEMETRY_RING_FULL' value='5'/>
      <enumerator name='TELEMETRY_FOLDER_FULL' value='6'/>
      <enumerator name='TELEMETRY_DISK_FULL' value='7'/>
      <enumerator name='TELEMETRY_TOO_LARGE' value='8'/>
      <enumerator name='TELEMETRY_RATE_LIMITED' value='9'/>
      <enumerator name='TELEMETRY_REJECTED' value='10'/>
    </enum-decl>
    <typedef-decl name='telemetry_status' type-id='876424d2' id='10d079e6'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <function-decl name='telemetry_status_name' mangled-name='telemetry_status_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_status_name'>
      <parameter type-id='10d079e6'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='line.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5e'/>
    <class-decl name='telemetry_envelope' size-in-bits='1024' is-struct='yes' visibility='default' id='98d10825'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='seq' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='unix_ms' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='game_time' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='sample_rate' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='instance_id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='session_id' type-id='fa9986a5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='player_id' type-id='d27936f1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='party_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='is_server' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='616'>
        <var-decl name='cheats_used' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='624'>
        <var-decl name='replayed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='build' type-id='7cd9cb44' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='map' type-id='7cd9cb44' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='context' type-id='7cd9cb44' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_event' size-in-bits='320' is-struct='yes' visibility='default' id='935b40cf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='7cd9cb44' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='payload' type-id='7cd9cb44' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='essential' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_id' size-in-bits='128' is-struct='yes' visibility='default' id='935c9770'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bytes' type-id='fa9986a5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_span' size-in-bits='128' is-struct='yes' visibility='default' id='4ec71c51'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int64_t' type-id='95e97e5e' id='0c9942d2'/>
    <typedef-decl name='__uint32_t' type-id='f0981eeb' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eec' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='size_t' type-id='f0981eec' id='b59d7dce'/>
    <typedef-decl name='telemetry_envelope' type-id='98d10825' id='63c83000'/>
    <typedef-decl name='telemetry_event' type-id='935b40cf' id='7133ca34'/>
    <typedef-decl name='telemetry_id' type-id='935c9770' id='d27936f1'/>
    <typedef-decl name='telemetry_span' type-id='4ec71c51' id='7cd9cb44'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='128' id='fa9986a5'>
      <subrange length='16' type-id='f0981eec' id='848d0938'/>
    </array-type-def>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eeb'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eec'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='63c83000' const='yes' id='d29719b0'/>
    <pointer-type-def type-id='d29719b0' size-in-bits='64' id='1ddd4d6e'/>
    <qualified-type-def type-id='7133ca34' const='yes' id='622a4244'/>
    <pointer-type-def type-id='622a4244' size-in-bits='64' id='f686932a'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='telemetry_line_capacity' mangled-name='telemetry_line_capacity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_line_capacity'>
      <parameter type-id='1ddd4d6e'/>
      <parameter type-id='f686932a'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='telemetry_format_line' mangled-name='telemetry_format_line' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_format_line'>
      <parameter type-id='1ddd4d6e'/>
      <parameter type-id='f686932a'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='telemetry_event_id' mangled-name='telemetry_event_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_event_id'>
      <parameter type-id='1ddd4d6e'/>
      <parameter type-id='26a90f95'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='pack.c' language='LANG_C11'>
    <function-decl name='telemetry_copy_short_string' mangled-name='telemetry_copy_short_string' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_copy_short_string'>
      <parameter type-id='26a90f95'/>
      <parameter type-id='80f4b756'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='unpack.c' language='LANG_C11'>
    <enum-decl name='telemetry_kind' id='248c7452'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TELEMETRY_KIND_NULL' value='0'/>
      <enumerator name='TELEMETRY_KIND_BOOL' value='1'/>
      <enumerator name='TELEMETRY_KIND_INT' value='2'/>
      <enumerator name='TELEMETRY_KIND_UINT' value='3'/>
      <enumerator name='TELEMETRY_KIND_FLOAT' value='4'/>
      <enumerator name='TELEMETRY_KIND_DOUBLE' value='5'/>
      <enumerator name='TELEMETRY_KIND_STRING' value='6'/>
      <enumerator name='TELEMETRY_KIND_SIZED_STRING' value='7'/>
      <enumerator name='TELEMETRY_KIND_ID' value='8'/>
      <enumerator name='TELEMETRY_KIND_ARRAY' value='9'/>
      <enumerator name='TELEMETRY_KIND_OBJECT' value='10'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <class-decl name='telemetry_field' size-in-bits='256' is-struct='yes' visibility='default' id='0b1d6297'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='key' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='e61d1b1e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='as' type-id='ac5ab595' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='telemetry_field' type-id='0b1d6297' id='7572ea40'/>
    <typedef-decl name='telemetry_kind' type-id='248c7452' id='e61d1b1e'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='128' id='c1c22e6c'>
      <subrange length='2' type-id='f0981eec' id='52efc4ef'/>
    </array-type-def>
    <union-decl name='__anonymous_union__' size-in-bits='128' is-anonymous='yes' visibility='default' id='ac5ab595'>
      <data-member access='public'>
        <var-decl name='boolean' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='int64' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='uint64' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='float32' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='float64' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='string' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='id' type-id='d27936f1' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='items' type-id='b19d5d4e' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='tlm_words' type-id='c1c22e6c' visibility='default'/>
      </data-member>
    </union-decl>
    <qualified-type-def type-id='0b1d6297' const='yes' id='58983610'/>
    <pointer-type-def type-id='58983610' size-in-bits='64' id='b19d5d4e'/>
    <pointer-type-def type-id='7572ea40' size-in-bits='64' id='eb7a902f'/>
    <pointer-type-def type-id='7cd9cb44' size-in-bits='64' id='e7a416e9'/>
    <function-decl name='telemetry_next_field' mangled-name='telemetry_next_field' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_next_field'>
      <parameter type-id='e7a416e9'/>
      <parameter type-id='e7a416e9'/>
      <parameter type-id='eb7a902f'/>
      <parameter type-id='e7a416e9'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='crash.c' language='LANG_C11'>
    <typedef-decl name='telemetry' type-id='e8583268' id='2f225dcb'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <pointer-type-def type-id='2f225dcb' size-in-bits='64' id='3284889e'/>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e8583268'/>
    <function-decl name='telemetry_report_crash' mangled-name='telemetry_report_crash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_report_crash'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='13956559'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_prepare_thread_for_crash' mangled-name='telemetry_prepare_thread_for_crash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_prepare_thread_for_crash'>
      <parameter type-id='3284889e'/>
      <return type-id='10d079e6'/>
    </function-decl>
    <function-decl name='telemetry_install_crash_handler' mangled-name='telemetry_install_crash_handler' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_install_crash_handler'>
      <parameter type-id='3284889e'/>
      <return type-id='10d079e6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='entropy.c' language='LANG_C11'>
    <class-decl name='telemetry_saver' size-in-bits='256' is-struct='yes' visibility='default' id='f38d5cde'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='save' type-id='beb8bb76' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='restore' type-id='ad1921a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_stream' size-in-bits='128' is-struct='yes' visibility='default' id='db9d5895'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='key' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='telemetry_saver' type-id='f38d5cde' id='3db53e11'/>
    <typedef-decl name='telemetry_stream' type-id='db9d5895' id='8208f884'/>
    <pointer-type-def type-id='0a27ccae' size-in-bits='64' id='ad1921a0'/>
    <qualified-type-def type-id='2f225dcb' const='yes' id='a194343b'/>
    <pointer-type-def type-id='a194343b' size-in-bits='64' id='6d4df6c3'/>
    <qualified-type-def type-id='3db53e11' const='yes' id='7af24bc1'/>
    <pointer-type-def type-id='7af24bc1' size-in-bits='64' id='766d82f1'/>
    <pointer-type-def type-id='8208f884' size-in-bits='64' id='84a1fbb5'/>
    <pointer-type-def type-id='5ec6d984' size-in-bits='64' id='beb8bb76'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e8583269'/>
    <function-decl name='telemetry_make_stream' mangled-name='telemetry_make_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_make_stream'>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='80f4b756'/>
      <return type-id='8208f884'/>
    </function-decl>
    <function-decl name='telemetry_random' mangled-name='telemetry_random' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_random'>
      <parameter type-id='84a1fbb5'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='telemetry_random_below' mangled-name='telemetry_random_below' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_random_below'>
      <parameter type-id='84a1fbb5'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='telemetry_random_unit' mangled-name='telemetry_random_unit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_random_unit'>
      <parameter type-id='84a1fbb5'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='telemetry_seed' mangled-name='telemetry_seed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_seed'>
      <parameter type-id='6d4df6c3'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='telemetry_get_stream' mangled-name='telemetry_get_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_get_stream'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='84a1fbb5'/>
    </function-decl>
    <function-decl name='telemetry_reseed' mangled-name='telemetry_reseed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_reseed'>
      <parameter type-id='3284889e'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_register_generator' mangled-name='telemetry_register_generator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_register_generator'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='766d82f1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_register_state' mangled-name='telemetry_register_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_register_state'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='766d82f1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='0a27ccae'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='5ec6d984'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b59d7dce'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='gates.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='256' id='16dc656a'>
      <subrange length='32' type-id='f0981eec' id='ae5bde82'/>
    </array-type-def>
    <enum-decl name='telemetry_input_type' id='fbed3ad9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TELEMETRY_INPUT_KEYBOARD' value='1'/>
      <enumerator name='TELEMETRY_INPUT_KEYPRESS' value='2'/>
      <enumerator name='TELEMETRY_INPUT_MOUSE_BUTTON' value='3'/>
      <enumerator name='TELEMETRY_INPUT_MOUSE_MOVE' value='4'/>
      <enumerator name='TELEMETRY_INPUT_WHEEL' value='5'/>
      <enumerator name='TELEMETRY_INPUT_RESIZE' value='6'/>
      <enumerator name='TELEMETRY_INPUT_GAMEPAD_BUTTON' value='7'/>
      <enumerator name='TELEMETRY_INPUT_GAMEPAD_AXIS' value='8'/>
      <enumerator name='TELEMETRY_INPUT_COMMAND' value='9'/>
      <enumerator name='TELEMETRY_INPUT_QUIT' value='10'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5f'/>
    <class-decl name='telemetry_frame_clock' size-in-bits='512' is-struct='yes' visibility='default' id='ff0641cf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='step_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='frame' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='time_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='delta_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='measured_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reserved' type-id='c5bff621' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_input' size-in-bits='896' is-struct='yes' visibility='default' id='6e97104b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='fb972295' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='modifiers' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='key' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='device' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='button' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='axis' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='width' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='height' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='dx' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='dy' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='value' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='down' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='reserved' type-id='736fb5aa' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5f' id='33f57a65'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='telemetry_frame_clock' type-id='ff0641cf' id='ef5a86ec'/>
    <typedef-decl name='telemetry_input' type-id='6e97104b' id='6f15b6b0'/>
    <typedef-decl name='telemetry_input_type' type-id='fbed3ad9' id='fb972295'/>
    <typedef-decl name='telemetry_is_ready_fn' type-id='9b3b543e' id='f1bd4775'/>
    <typedef-decl name='telemetry_poll_data_fn' type-id='f793084e' id='b643b58f'/>
    <typedef-decl name='telemetry_poll_input_fn' type-id='4ee985a4' id='72609dd3'/>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='160' id='736fb5aa'>
      <subrange length='5' type-id='f0981eec' id='53010e10'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='192' id='c5bff621'>
      <subrange length='3' type-id='f0981eec' id='56f209d2'/>
    </array-type-def>
    <pointer-type-def type-id='ef5a86ec' size-in-bits='64' id='d58b9017'/>
    <pointer-type-def type-id='6f15b6b0' size-in-bits='64' id='c5a2677b'/>
    <pointer-type-def type-id='f1bd4775' size-in-bits='64' id='3be55808'/>
    <pointer-type-def type-id='b643b58f' size-in-bits='64' id='d9000f60'/>
    <pointer-type-def type-id='72609dd3' size-in-bits='64' id='88704786'/>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e858326a'/>
    <function-decl name='telemetry_begin_frame' mangled-name='telemetry_begin_frame' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_begin_frame'>
      <parameter type-id='3284889e'/>
      <parameter type-id='d58b9017'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_end_frame' mangled-name='telemetry_end_frame' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_end_frame'>
      <parameter type-id='3284889e'/>
      <parameter type-id='d58b9017'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_begin_phase' mangled-name='telemetry_begin_phase' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_begin_phase'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_check_state' mangled-name='telemetry_check_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_check_state'>
      <parameter type-id='3284889e'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_next_input' mangled-name='telemetry_next_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_next_input'>
      <parameter type-id='3284889e'/>
      <parameter type-id='88704786'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c5a2677b'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='telemetry_next_data' mangled-name='telemetry_next_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_next_data'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d9000f60'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='e7a416e9'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='telemetry_load_landed' mangled-name='telemetry_load_landed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_load_landed'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='3be55808'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='telemetry_read_value' mangled-name='telemetry_read_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_read_value'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='telemetry_read_bytes' mangled-name='telemetry_read_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_read_bytes'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7cd9cb44'/>
      <return type-id='7cd9cb44'/>
    </function-decl>
    <function-decl name='telemetry_read_clock' mangled-name='telemetry_read_clock' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_read_clock'>
      <parameter type-id='3284889e'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-type size-in-bits='64' id='9b3b543e'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='4ee985a4'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c5a2677b'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='f793084e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='e7a416e9'/>
      <return type-id='c894953d'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='journal.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='4096' id='9b924fd5'>
      <subrange length='512' type-id='f0981eec' id='c11630dd'/>
    </array-type-def>
    <enum-decl name='telemetry_mode' id='d4f37023'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TELEMETRY_MODE_LIVE' value='0'/>
      <enumerator name='TELEMETRY_MODE_RECORDING' value='1'/>
      <enumerator name='TELEMETRY_MODE_REPLAYING' value='2'/>
    </enum-decl>
    <class-decl name='telemetry_replay_status' size-in-bits='4416' is-struct='yes' visibility='default' id='ec167f91'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='frame' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='frames' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='matched' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='marks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='is_replay' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='264'>
        <var-decl name='at_end' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='272'>
        <var-decl name='differs' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='280'>
        <var-decl name='verdict' type-id='9b924fd5' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='telemetry_mode' type-id='d4f37023' id='161b15df'/>
    <typedef-decl name='telemetry_replay_status' type-id='ec167f91' id='d0b17996'/>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e858326b'/>
    <function-decl name='telemetry_get_mode' mangled-name='telemetry_get_mode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_get_mode'>
      <parameter type-id='6d4df6c3'/>
      <return type-id='161b15df'/>
    </function-decl>
    <function-decl name='telemetry_start_journal' mangled-name='telemetry_start_journal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_start_journal'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='10d079e6'/>
    </function-decl>
    <function-decl name='telemetry_stop_journal' mangled-name='telemetry_stop_journal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_stop_journal'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_journal_path' mangled-name='telemetry_journal_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_journal_path'>
      <parameter type-id='6d4df6c3'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='telemetry_start_replay' mangled-name='telemetry_start_replay' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_start_replay'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='10d079e6'/>
    </function-decl>
    <function-decl name='telemetry_finish_replay' mangled-name='telemetry_finish_replay' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_finish_replay'>
      <parameter type-id='3284889e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='telemetry_get_replay_status' mangled-name='telemetry_get_replay_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_get_replay_status'>
      <parameter type-id='3284889e'/>
      <return type-id='d0b17996'/>
    </function-decl>
    <function-decl name='telemetry_setting' mangled-name='telemetry_setting' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_setting'>
      <parameter type-id='3284889e'/>
      <parameter type-id='7572ea40'/>
      <return type-id='7572ea40'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='marks.c' language='LANG_C11'>
    <enum-decl name='telemetry_level' id='b3ff8216'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TELEMETRY_LEVEL_INFO' value='1'/>
      <enumerator name='TELEMETRY_LEVEL_WARNING' value='2'/>
      <enumerator name='TELEMETRY_LEVEL_ERROR' value='3'/>
    </enum-decl>
    <typedef-decl name='telemetry_describe_fn' type-id='67ed0525' id='e443549a'/>
    <typedef-decl name='telemetry_level' type-id='b3ff8216' id='f1305ea2'/>
    <typedef-decl name='telemetry_row_fn' type-id='a0aaea97' id='fc72d155'/>
    <typedef-decl name='telemetry_section' type-id='3444cdfc' id='aef984db'/>
    <qualified-type-def type-id='7572ea40' const='yes' id='58983611'/>
    <pointer-type-def type-id='58983611' size-in-bits='64' id='b19d5d4f'/>
    <pointer-type-def type-id='e443549a' size-in-bits='64' id='00f58f25'/>
    <pointer-type-def type-id='fc72d155' size-in-bits='64' id='51e9c506'/>
    <pointer-type-def type-id='aef984db' size-in-bits='64' id='0a2595ba'/>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e858326c'/>
    <function-decl name='telemetry_mark' mangled-name='telemetry_mark' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_mark'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b19d5d4f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_record_log' mangled-name='telemetry_record_log' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_record_log'>
      <parameter type-id='3284889e'/>
      <parameter type-id='f1305ea2'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_record_exception' mangled-name='telemetry_record_exception' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_record_exception'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='telemetry_section' is-struct='yes' visibility='default' is-declaration-only='yes' id='3444cdfc'/>
    <function-decl name='telemetry_register_section' mangled-name='telemetry_register_section' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_register_section'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='00f58f25'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_add_row' mangled-name='telemetry_add_row' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_add_row'>
      <parameter type-id='0a2595ba'/>
      <parameter type-id='7572ea40'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_visit_sections' mangled-name='telemetry_visit_sections' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_visit_sections'>
      <parameter type-id='3284889e'/>
      <parameter type-id='51e9c506'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='a0aaea97'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='67ed0525'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='0a2595ba'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='trace.c' language='LANG_C11'>
    <class-decl name='telemetry_allocator' size-in-bits='192' is-struct='yes' visibility='default' id='50f7ad02'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='allocate' type-id='0bc7c9b4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='release' type-id='debb4ee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_trace_config' size-in-bits='448' is-struct='yes' visibility='default' id='1af89a51'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='allocator' type-id='b9ebf441' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='warning' type-id='9f7e8ee2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='replace' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_warning_hook' size-in-bits='128' is-struct='yes' visibility='default' id='f154eb1f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='warn' type-id='0fc37dd0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='telemetry_allocator' type-id='50f7ad02' id='b9ebf441'/>
    <typedef-decl name='telemetry_trace' type-id='9c23251e' id='9a9c66fd'/>
    <typedef-decl name='telemetry_trace_config' type-id='1af89a51' id='88a537e0'/>
    <typedef-decl name='telemetry_warning_hook' type-id='f154eb1f' id='9f7e8ee2'/>
    <qualified-type-def type-id='88a537e0' const='yes' id='566fe1b0'/>
    <pointer-type-def type-id='566fe1b0' size-in-bits='64' id='ac20256e'/>
    <pointer-type-def type-id='9a9c66fd' size-in-bits='64' id='82d6afa4'/>
    <pointer-type-def type-id='6777c28e' size-in-bits='64' id='0fc37dd0'/>
    <pointer-type-def type-id='c039af2e' size-in-bits='64' id='debb4ee8'/>
    <pointer-type-def type-id='3b757b4a' size-in-bits='64' id='0bc7c9b4'/>
    <class-decl name='telemetry_trace' is-struct='yes' visibility='default' is-declaration-only='yes' id='9c23251e'/>
    <function-decl name='telemetry_trace_open' mangled-name='telemetry_trace_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_trace_open'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='ac20256e'/>
      <return type-id='82d6afa4'/>
    </function-decl>
    <function-decl name='telemetry_trace_write' mangled-name='telemetry_trace_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_trace_write'>
      <parameter type-id='82d6afa4'/>
      <parameter type-id='b19d5d4f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_trace_flush' mangled-name='telemetry_trace_flush' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_trace_flush'>
      <parameter type-id='82d6afa4'/>
      <return type-id='10d079e6'/>
    </function-decl>
    <function-decl name='telemetry_trace_close' mangled-name='telemetry_trace_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_trace_close'>
      <parameter type-id='82d6afa4'/>
      <return type-id='10d079e6'/>
    </function-decl>
    <function-type size-in-bits='64' id='6777c28e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='10d079e6'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c039af2e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3b757b4a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='emit.c' language='LANG_C11'>
    <class-decl name='telemetry_event_type' size-in-bits='512' is-struct='yes' visibility='default' id='96e617b8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='member_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='members' type-id='71eea47c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='sample_rate' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_per_s' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pack' type-id='c6ea7cee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='fingerprint' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_member' size-in-bits='256' is-struct='yes' visibility='default' id='3737fb33'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='key' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='key_size' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='72'>
        <var-decl name='type' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='80'>
        <var-decl name='shape' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='88'>
        <var-decl name='key_type' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='offset' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='112'>
        <var-decl name='label_count' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='labels' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint16_t' type-id='f0981eed' id='253c2d2a'/>
    <typedef-decl name='telemetry_event_type' type-id='96e617b8' id='4de4f459'/>
    <typedef-decl name='telemetry_member' type-id='3737fb33' id='5494e92e'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eed'/>
    <pointer-type-def type-id='c1ff3fec' size-in-bits='64' id='c6ea7cee'/>
    <qualified-type-def type-id='4de4f459' const='yes' id='e58e43c9'/>
    <pointer-type-def type-id='e58e43c9' size-in-bits='64' id='41f4de59'/>
    <qualified-type-def type-id='5494e92e' const='yes' id='46be873e'/>
    <pointer-type-def type-id='46be873e' size-in-bits='64' id='71eea47c'/>
    <function-decl name='telemetry_emit_typed' mangled-name='telemetry_emit_typed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_emit_typed'>
      <parameter type-id='3284889e'/>
      <parameter type-id='41f4de59'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_emit' mangled-name='telemetry_emit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_emit'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b19d5d4f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='c1ff3fec'>
      <parameter type-id='26a90f95'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='26a90f95'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='get_config.c' language='LANG_C11'>
    <class-decl name='telemetry_catalogue' size-in-bits='128' is-struct='yes' visibility='default' id='0affbba6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='events' type-id='9f89dbd4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='event_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_clock' size-in-bits='192' is-struct='yes' visibility='default' id='10102d4d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='wall_ns' type-id='b9b212f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='steady_ns' type-id='caa804f2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_config' size-in-bits='1344' is-struct='yes' visibility='default' id='4b3a8b97'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='build' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='player_salt' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='directory' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='is_server' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='264'>
        <var-decl name='editor' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='272'>
        <var-decl name='wait_when_full' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='drain_ms' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='shutdown_ms' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='ring_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='folder_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='catalogue' type-id='73e1950d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='journal' type-id='a01b72a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='upload' type-id='e4ed93fc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='allocator' type-id='b9ebf441' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='warning' type-id='9f7e8ee2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='clock' type-id='8c092c1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='hang_ms' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1248'>
        <var-decl name='removes_oldest' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='library_version' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='telemetry_clock' type-id='10102d4d' id='8c092c1a'/>
    <typedef-decl name='telemetry_config' type-id='4b3a8b97' id='8a51bf0a'/>
    <qualified-type-def type-id='0affbba6' const='yes' id='9a18b2f5'/>
    <pointer-type-def type-id='9a18b2f5' size-in-bits='64' id='73e1950d'/>
    <qualified-type-def type-id='8a51bf0a' const='yes' id='34faa87a'/>
    <pointer-type-def type-id='34faa87a' size-in-bits='64' id='b696f5f0'/>
    <qualified-type-def type-id='41f4de59' const='yes' id='100c6976'/>
    <pointer-type-def type-id='100c6976' size-in-bits='64' id='9f89dbd4'/>
    <qualified-type-def type-id='25fc8c17' const='yes' id='3490e6ca'/>
    <pointer-type-def type-id='3490e6ca' size-in-bits='64' id='a01b72a0'/>
    <qualified-type-def type-id='84e11d5b' const='yes' id='10b789be'/>
    <pointer-type-def type-id='10b789be' size-in-bits='64' id='e4ed93fc'/>
    <pointer-type-def type-id='9efbfb11' size-in-bits='64' id='b9b212f5'/>
    <pointer-type-def type-id='2ea97d28' size-in-bits='64' id='caa804f2'/>
    <class-decl name='telemetry_journal_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='25fc8c17'/>
    <class-decl name='telemetry_uploader' size-in-bits='832' is-struct='yes' visibility='default' id='84e11d5b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='make_sink' type-id='f25b8eef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='url' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='format' type-id='63823f35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='service' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='key' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='key_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='key_variable' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='key_header' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='headers' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='ca_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='proxy' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='interval_ms' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='keep_files' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <function-decl name='telemetry_get_config' mangled-name='telemetry_get_config' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_get_config'>
      <parameter type-id='6d4df6c3'/>
      <return type-id='b696f5f0'/>
    </function-decl>
    <function-type size-in-bits='64' id='9efbfb11'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='9da381c4'/>
    </function-type>
    <function-type size-in-bits='64' id='2ea97d28'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='9c313c2d'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='routing.c' language='LANG_C11'>
    <class-decl name='telemetry_counts' size-in-bits='128' is-struct='yes' visibility='default' id='cffb86f5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='emitted' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dropped' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_sink' size-in-bits='128' is-struct='yes' visibility='default' id='150dc082'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='vtable' type-id='59ee0c5c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='self' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='telemetry_sink_vtable' size-in-bits='384' is-struct='yes' visibility='default' id='4fd74c25'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='emit' type-id='36444aa3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flush' type-id='0ddca603' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='destroy' type-id='76794904' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rescue' type-id='76794904' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='describe' type-id='25acb000' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='telemetry_counts' type-id='cffb86f5' id='5a1d3250'/>
    <typedef-decl name='telemetry_sink' type-id='150dc082' id='9c11fb27'/>
    <typedef-decl name='telemetry_sink_vtable' type-id='4fd74c25' id='179ebb8e'/>
    <qualified-type-def type-id='179ebb8e' const='yes' id='4279eb9e'/>
    <pointer-type-def type-id='4279eb9e' size-in-bits='64' id='59ee0c5c'/>
    <pointer-type-def type-id='07111c4f' size-in-bits='64' id='36444aa3'/>
    <pointer-type-def type-id='8f15284f' size-in-bits='64' id='0ddca603'/>
    <pointer-type-def type-id='39ec05a6' size-in-bits='64' id='25acb000'/>
    <pointer-type-def type-id='609191f2' size-in-bits='64' id='76794904'/>
    <function-decl name='telemetry_set_sink' mangled-name='telemetry_set_sink' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_set_sink'>
      <parameter type-id='3284889e'/>
      <parameter type-id='9c11fb27'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_flush' mangled-name='telemetry_flush' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_flush'>
      <parameter type-id='3284889e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='10d079e6'/>
    </function-decl>
    <function-decl name='telemetry_get_counts' mangled-name='telemetry_get_counts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_get_counts'>
      <parameter type-id='6d4df6c3'/>
      <return type-id='5a1d3250'/>
    </function-decl>
    <function-type size-in-bits='64' id='07111c4f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='1ddd4d6e'/>
      <parameter type-id='f686932a'/>
      <return type-id='10d079e6'/>
    </function-type>
    <function-type size-in-bits='64' id='8f15284f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='10d079e6'/>
    </function-type>
    <function-type size-in-bits='64' id='39ec05a6'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='609191f2'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='session.c' language='LANG_C11'>
    <function-decl name='telemetry_hash_id' mangled-name='telemetry_hash_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_hash_id'>
      <parameter type-id='6d4df6c3'/>
      <parameter type-id='80f4b756'/>
      <return type-id='d27936f1'/>
    </function-decl>
    <function-decl name='telemetry_begin_session' mangled-name='telemetry_begin_session' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_begin_session'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_end_session' mangled-name='telemetry_end_session' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_end_session'>
      <parameter type-id='3284889e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_session_id' mangled-name='telemetry_session_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_session_id'>
      <parameter type-id='3284889e'/>
      <parameter type-id='26a90f95'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='telemetry_mark_cheat_used' mangled-name='telemetry_mark_cheat_used' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_mark_cheat_used'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_set_map' mangled-name='telemetry_set_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_set_map'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_set_party_size' mangled-name='telemetry_set_party_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_set_party_size'>
      <parameter type-id='3284889e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_set_server' mangled-name='telemetry_set_server' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_set_server'>
      <parameter type-id='3284889e'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_set_player_id' mangled-name='telemetry_set_player_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_set_player_id'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_set_game_time' mangled-name='telemetry_set_game_time' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_set_game_time'>
      <parameter type-id='3284889e'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_set_context' mangled-name='telemetry_set_context' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_set_context'>
      <parameter type-id='3284889e'/>
      <parameter type-id='b19d5d4f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_set_sample_rate' mangled-name='telemetry_set_sample_rate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_set_sample_rate'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_set_rate_limit' mangled-name='telemetry_set_rate_limit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_set_rate_limit'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='subsystem.c' language='LANG_C11'>
    <function-decl name='telemetry_excuse_stall' mangled-name='telemetry_excuse_stall' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_excuse_stall'>
      <parameter type-id='3284889e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_set_minimised' mangled-name='telemetry_set_minimised' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_set_minimised'>
      <parameter type-id='3284889e'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_create' mangled-name='telemetry_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_create'>
      <parameter type-id='b696f5f0'/>
      <return type-id='3284889e'/>
    </function-decl>
    <function-decl name='telemetry_destroy' mangled-name='telemetry_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_destroy'>
      <parameter type-id='3284889e'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='jsonl.c' language='LANG_C11'>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e858326d'/>
    <function-decl name='telemetry_jsonl_sink' mangled-name='telemetry_jsonl_sink' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_jsonl_sink'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='9c11fb27'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='console.c' language='LANG_C11'>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e858326e'/>
    <function-decl name='telemetry_console' mangled-name='telemetry_console' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_console'>
      <parameter type-id='3284889e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='launch.c' language='LANG_C11'>
    <enum-decl name='telemetry_upload_format' id='169903b9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TELEMETRY_UPLOAD_NDJSON' value='0'/>
      <enumerator name='TELEMETRY_UPLOAD_OTLP' value='1'/>
      <enumerator name='TELEMETRY_UPLOAD_CLICKHOUSE' value='2'/>
    </enum-decl>
    <class-decl name='telemetry_uploader' size-in-bits='832' is-struct='yes' visibility='default' id='84e11d5b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='make_sink' type-id='f25b8eef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='url' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='format' type-id='63823f35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='service' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='key' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='key_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='key_variable' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='key_header' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='headers' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='ca_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='proxy' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='interval_ms' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='keep_files' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='telemetry_upload_format' type-id='169903b9' id='63823f35'/>
    <qualified-type-def type-id='26a90f95' const='yes' id='57de658a'/>
    <pointer-type-def type-id='57de658a' size-in-bits='64' id='f319fae0'/>
    <pointer-type-def type-id='26458533' size-in-bits='64' id='f25b8eef'/>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e858326f'/>
    <class-decl name='telemetry_journal_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='25fc8c18'/>
    <function-decl name='telemetry_launch' mangled-name='telemetry_launch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_launch'>
      <parameter type-id='b696f5f0'/>
      <parameter type-id='95e97e5f'/>
      <parameter type-id='f319fae0'/>
      <return type-id='3284889e'/>
    </function-decl>
    <function-type size-in-bits='64' id='26458533'>
      <parameter type-id='3284889e'/>
      <parameter type-id='e4ed93fc'/>
      <return type-id='9c11fb27'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='launch_consent.c' language='LANG_C11'>
    <enum-decl name='telemetry_consent' id='a245ff9a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TELEMETRY_CONSENT_UNKNOWN' value='0'/>
      <enumerator name='TELEMETRY_CONSENT_GRANTED' value='1'/>
      <enumerator name='TELEMETRY_CONSENT_REFUSED' value='2'/>
    </enum-decl>
    <typedef-decl name='telemetry_consent' type-id='a245ff9a' id='4b2673a6'/>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e8583270'/>
    <function-decl name='telemetry_get_consent' mangled-name='telemetry_get_consent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_get_consent'>
      <parameter type-id='3284889e'/>
      <return type-id='4b2673a6'/>
    </function-decl>
    <function-decl name='telemetry_set_consent' mangled-name='telemetry_set_consent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_set_consent'>
      <parameter type-id='3284889e'/>
      <parameter type-id='4b2673a6'/>
      <return type-id='10d079e6'/>
    </function-decl>
    <function-decl name='telemetry_erase' mangled-name='telemetry_erase' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_erase'>
      <parameter type-id='3284889e'/>
      <return type-id='10d079e6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='log.c' language='LANG_C11'>
    <typedef-decl name='telemetry_log_fn' type-id='fda39aa9' id='1c1f3f53'/>
    <pointer-type-def type-id='1c1f3f53' size-in-bits='64' id='b9890084'/>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e8583271'/>
    <function-decl name='telemetry_log_sink' mangled-name='telemetry_log_sink' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_log_sink'>
      <parameter type-id='3284889e'/>
      <parameter type-id='b9890084'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='9c11fb27'/>
    </function-decl>
    <function-type size-in-bits='64' id='fda39aa9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='memory.c' language='LANG_C11'>
    <typedef-decl name='telemetry_memory' type-id='940492fe' id='cb6d3fdf'/>
    <qualified-type-def type-id='b9ebf441' const='yes' id='5dbc2f91'/>
    <pointer-type-def type-id='5dbc2f91' size-in-bits='64' id='4a3f2361'/>
    <pointer-type-def type-id='cb6d3fdf' size-in-bits='64' id='12dcd6d4'/>
    <class-decl name='telemetry_memory' is-struct='yes' visibility='default' is-declaration-only='yes' id='940492fe'/>
    <function-decl name='telemetry_memory_create' mangled-name='telemetry_memory_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_memory_create'>
      <parameter type-id='4a3f2361'/>
      <return type-id='12dcd6d4'/>
    </function-decl>
    <function-decl name='telemetry_memory_destroy' mangled-name='telemetry_memory_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_memory_destroy'>
      <parameter type-id='12dcd6d4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='telemetry_memory_sink' mangled-name='telemetry_memory_sink' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_memory_sink'>
      <parameter type-id='12dcd6d4'/>
      <return type-id='9c11fb27'/>
    </function-decl>
    <function-decl name='telemetry_memory_count' mangled-name='telemetry_memory_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_memory_count'>
      <parameter type-id='12dcd6d4'/>
      <parameter type-id='80f4b756'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='telemetry_memory_line' mangled-name='telemetry_memory_line' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_memory_line'>
      <parameter type-id='12dcd6d4'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='null.c' language='LANG_C11'>
    <function-decl name='telemetry_null_sink' mangled-name='telemetry_null_sink' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_null_sink'>
      <return type-id='9c11fb27'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='tee.c' language='LANG_C11'>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e8583272'/>
    <function-decl name='telemetry_tee_sink' mangled-name='telemetry_tee_sink' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_tee_sink'>
      <parameter type-id='3284889e'/>
      <parameter type-id='9c11fb27'/>
      <parameter type-id='9c11fb27'/>
      <return type-id='9c11fb27'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
