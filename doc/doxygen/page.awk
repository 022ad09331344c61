# SPDX-License-Identifier: MIT
# Turns a page of plain Markdown, whose path is in the variable "page", into Doxygen's kind, line for line.

# Only letters, digits and underscores, which every version of Doxygen takes in a label.
function label(file, heading) {
    sub(/.*\//, "", file)
    sub(/\.md$/, "", file)
    file = file == "README" ? "index" : tolower(file)
    heading = tolower(heading)
    gsub(/\+/, "p", heading)
    gsub(/[^a-z0-9_ -]/, "", heading)
    file = heading == "" ? file : file "_" heading
    gsub(/[ -]/, "_", file)
    return file
}

# A link to a file that the manual does not hold, such as the library's own source, becomes its text.
function link(text, target,    part) {
    if (target ~ /^https?:|\.svg$/)
        return "[" text "](" target ")"
    split(target, part, "#")
    if (part[1] == "" || part[1] ~ /\.md$/)
        return "[" text "](@ref " label(part[1] == "" ? page : part[1], part[2]) ")"
    if (target ~ /(^|\/)examples\/[^\/]*\.(c|cpp|cu|f90|py)$/ && sub(/.*\//, "", target))
        return "[" text "](@ref " target ")"
    if (target ~ /include\/hiplaunch\/[^\/]*\.h(pp)?$/ && sub(/.*include\//, "", target))
        return "[" text "](@ref " target ")"
    return text
}

function links(line,    done, whole, middle) {
    while (match(line, /\[[^][]*\]\([^() ]*\)/)) {
        whole = substr(line, RSTART, RLENGTH)
        done = done substr(line, 1, RSTART - 1)
        line = substr(line, RSTART + RLENGTH)
        middle = index(whole, "](")
        done = done link(substr(whole, 2, middle - 2), substr(whole, middle + 2, length(whole) - middle - 2))
    }
    return done line
}

BEGIN {
    extension["c"] = "c"
    extension["c++"] = "cpp"
    extension["fortran"] = "f90"
    extension["python"] = "py"
}

/^```/ {
    language = substr($0, 4)
    fenced = !fenced
    print !fenced ? "```" : "```{." (language in extension ? extension[language] : "unparsed") "}"
    next
}

fenced {
    print
    next
}

/^#+ / && (page != "README.md" || FNR > 1) {
    print $0 " {#" label(page, FNR == 1 ? "" : substr($0, length($1) + 2)) "}"
    next
}

{
    print links($0)
}
