/// Which keys name personal data, and which strings are too plain to hold any.
#include "catalogue.h"

#include <string.h>

#define TAIL_SIZE 64

// A key is judged by its last words, which say what it holds: `player_email` is an address and
// `email_verified` is not. Words are matched with their underscores left out.
static const struct {
    const char *what;
    const char *endings;
} personal[] = {
    {"an email address", "email emailaddress emailaddr mailaddress"},
    {"text that a player wrote",
     "chat chatlog chatline message msg comment feedback freetext usertext inputtext typedtext "
     "transcript"},
    {"a platform's account id",
     "steamid psnid xuid xboxid epicid discordid nintendoid appleid googleid facebookid twitchid "
     "oculusid eosid accountid platformid platformuserid onlineid userid"},
    {"a person's name",
     "username playername nickname nick displayname realname fullname firstname lastname surname "
     "accountname screenname personaname steamname charactername gamertag login"},
    {"a network address", "ip ipv ipaddress ipaddr macaddress macaddr hostname"},
    {"an id that follows a device",
     "deviceid hardwareid hwid machineid machinename computername devicename advertisingid idfa "
     "idfv gaid imei udid serialnumber useragent"},
    {"a phone number", "phone phonenumber telephone mobilenumber"},
    {"where a person lives",
     "homeaddress streetaddress postaladdress billingaddress postcode postalcode zipcode gps"},
    {"a date of birth", "birthday birthdate dateofbirth dob"},
    {"a secret",
     "password passwd passphrase apikey authtoken accesstoken sessiontoken authticket creditcard "
     "cardnumber ssn"},
};

// Words that may follow without changing what a key holds: `email_hash`, `chat_text`.
static const char transparent[] = "hash hashed md sha text string str value raw list";

/// The letters of a key's end in lower case, and which of them start a word.
typedef struct words {
    char letters[TAIL_SIZE];
    bool starts_word[TAIL_SIZE];
    size_t size;
} words;

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool starts_word(const char *key, size_t size, size_t i) {
    if (i == 0 || !(is_lower(key[i - 1]) || is_upper(key[i - 1]))) return true;
    return is_upper(key[i]) && (is_lower(key[i - 1]) || (i + 1 < size && is_lower(key[i + 1])));
}

static words split_words(const char *key, size_t size) {
    words w = {.size = 0};
    for (size_t i = size > TAIL_SIZE ? size - TAIL_SIZE : 0; i < size; i++) {
        if (!is_lower(key[i]) && !is_upper(key[i])) continue;
        w.starts_word[w.size] = starts_word(key, size, i);
        w.letters[w.size++] = (char)(key[i] | 0x20);
    }
    return w;
}

/// The length of the ending, of those between spaces, that `w` ends with in whole words, or 0.
static size_t ending_size(const words *w, const char *endings) {
    while (*endings) {
        size_t size = strcspn(endings, " ");
        if (size <= w->size && w->starts_word[w->size - size] &&
            memcmp(w->letters + w->size - size, endings, size) == 0) {
            return size;
        }
        endings += size + (endings[size] == ' ');
    }
    return 0;
}

static const char *personal_ending(const words *w) {
    for (size_t i = 0; i < sizeof personal / sizeof personal[0]; i++) {
        if (ending_size(w, personal[i].endings)) return personal[i].what;
    }
    return NULL;
}

const char *catalogue_personal_key(const char *key, size_t size) {
    words w = split_words(key, size);
    for (;;) {
        const char *what = personal_ending(&w);
        if (what) return what;
        size_t spare = ending_size(&w, transparent);
        if (!spare) break;
        w.size -= spare;
    }
    if (w.size == 0 || w.letters[w.size - 1] != 's') return NULL;
    w.size--;
    return personal_ending(&w);
}

bool catalogue_is_identifier(const char *text, size_t size) {
    if (size > CATALOGUE_MAX_NAME_BYTES) return false;
    for (size_t i = 0; i < size; i++) {
        char c = text[i];
        bool is_plain = is_lower(c) || is_upper(c) || (c >= '0' && c <= '9');
        if (!is_plain && (c == '\0' || !strchr("_-.:/+", c))) return false;
    }
    return true;
}
