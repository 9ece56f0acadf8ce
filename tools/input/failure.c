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
