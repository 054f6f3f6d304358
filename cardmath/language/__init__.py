"""Every string that a user reads, looked up by key in one catalogue per language.

Of these, only `set_language` is public, as `cardmath.set_language`.
"""

from cardmath.language.catalogue import (
    LANGUAGES as LANGUAGES,
    Text as Text,
    as_a_line as as_a_line,
    direction as direction,
    language as language,
    listed as listed,
    naming as naming,
    quoted as quoted,
    say as say,
    section as section,
    set_language as set_language,
    speaking as speaking,
    worded as worded,
)
