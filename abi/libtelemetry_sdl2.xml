<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libtelemetry_sdl2.so.0'>
  <elf-function-symbols>
    <elf-symbol name='telemetry_sdl2_from_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_sdl2_poll' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_sdl2_poll_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='telemetry_sdl2_to_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='events.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='256' id='16dc656a'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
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
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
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
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='telemetry_input' type-id='6e97104b' id='6f15b6b0'/>
    <typedef-decl name='telemetry_input_type' type-id='fbed3ad9' id='fb972295'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='160' id='736fb5aa'>
      <subrange length='5' type-id='f0981eeb' id='53010e10'/>
    </array-type-def>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='6f15b6b0' const='yes' id='5165ebe0'/>
    <pointer-type-def type-id='5165ebe0' size-in-bits='64' id='ed722efe'/>
    <pointer-type-def type-id='6f15b6b0' size-in-bits='64' id='c5a2677b'/>
    <function-decl name='telemetry_sdl2_to_input' mangled-name='telemetry_sdl2_to_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_sdl2_to_input'>
      <parameter type-id='c5a2677b'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='telemetry_sdl2_from_input' mangled-name='telemetry_sdl2_from_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_sdl2_from_input'>
      <parameter type-id='ed722efe'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='poll.c' language='LANG_C11'>
    <typedef-decl name='telemetry' type-id='e8583268' id='2f225dcb'/>
    <pointer-type-def type-id='2f225dcb' size-in-bits='64' id='3284889e'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <class-decl name='telemetry' is-struct='yes' visibility='default' is-declaration-only='yes' id='e8583268'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='telemetry_sdl2_poll' mangled-name='telemetry_sdl2_poll' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_sdl2_poll'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c5a2677b'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='telemetry_sdl2_poll_event' mangled-name='telemetry_sdl2_poll_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='telemetry_sdl2_poll_event'>
      <parameter type-id='3284889e'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
