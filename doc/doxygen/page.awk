# SPDX-License-Identifier: MIT
# Turns a page of plain Markdown, whose path is in the variable "page", into Doxygen's kind, line for line.
# The file "names" lists those that become links to the reference.

# Only letters, digits and underscores, which every version of Doxygen takes in a label.
function label(file, heading) {
    sub(/.*\//, "", file)
    sub(/\.md$/, "", file)
    file = file == "README" ? "index" : tolower(file)
    heading = tolower(heading)
    gsub(/[^a-z0-9_ -]/, "", heading)
    file = heading == "" ? file : file "_" heading
    gsub(/[ -]/, "_", file)
    return file
}

# A link to a file that the manual does not hold, such as the library's own source, becomes its path or its text.
function link(text, target,    part) {
    if (target ~ /^https?:|\.svg$/)
        return "[" text "](" target ")"
    split(target, part, "#")
    if (part[1] == "" || part[1] ~ /\.md$/)
        return "[" text "](@ref " label(part[1] == "" ? page : part[1], part[2]) ")"
    if (target ~ /(^|\/)examples\/[^\/]*\.(c|cpp|cu|f90|py)$/ && sub(/.*\//, "", target))
        return "[" text "](@ref " target ")"
    sub(/\.in$/, "", target)
    if (target ~ /include\/hiplaunch\/[^\/]*\.h(pp)?$/ && sub(/.*include\//, "", target))
        return "[" text "](@ref " target ")"
    sub(/^(\.\.\/)+/, "", target)
    return text ~ /^[^ ]*\.[^ ]*$/ ? "`" target "`" : text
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

# Doxygen takes a backtick and a later apostrophe for a pair of quotes, unless the backticks are doubled.
function span(text) {
    if (text in public)
        return "<code>@ref " text " \"" text "\"</code>"
    return index(text, "'") ? "``" text "``" : "`" text "`"
}

function spans(line,    part, count, i) {
    count = split(line, part, "`")
    if (count % 2 == 0)
        return line
    line = part[1]
    for (i = 2; i < count; i += 2)
        line = line span(part[i]) part[i + 1]
    return line
}

BEGIN {
    while ((getline name <"names") > 0)
        public[name]
    # The Doxyfile says why there are no others.
    extension["c"] = "c"
    extension["c++"] = "cpp"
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

# A heading with a label is in the sidebar, where those of the README would pass for pages.
/^#+ / && page != "README.md" {
    gsub(/`/, "")
    print $0 " {#" label(page, FNR == 1 ? "" : substr($0, length($1) + 2)) "}"
    next
}

{
    print spans(links($0))
}
