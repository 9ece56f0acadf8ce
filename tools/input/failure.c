#include "input/failure.h"

tlm_error_text input_describe_error(int error) {
    switch (error) {
    case INPUT_CUT_SHORT:
        return (tlm_error_text){"the archive is cut short here; what came before was read"};
    case INPUT_CORRUPT:
        return (tlm_error_text){"the archive is damaged here; ask for another copy"};
    case INPUT_BOMB:
        return (tlm_error_text){
            "it unpacks past the limit of 200 times its size, like a zip bomb; it was not read on"};
    default: return tlm_describe_error(error);
    }
}

const char *input_layout_problem(const tlm_line *line) {
    if (line->value || line->is_cut || line->text.size == 0) return NULL;
    if (line->text.data[0] == '[')
        return "expected one JSON object on each line; `jq -c '.[]'` makes them from an array";
    if (line->text.data[0] == '{' && line->text.size == 1)
        return "expected one JSON object on each line; `jq -c .` makes them from indented JSON";
    return NULL;
}
