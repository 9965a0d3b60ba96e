package setup

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"ctxpan/index/text"
)

var ownTable = text.Pattern(`^\s*\[\s*["']?mcp_servers["']?\s*\.\s*["']?` + name + `["']?\s*[].]`)

// codexServer edits the text, which keeps comments, and then proves by parsing that nothing else changed.
func (r Request) codexServer(old string) (string, error) {
	entry, others, err := parseCodex(old)
	if err != nil {
		return "", err
	}
	edited := old
	switch command, _ := entry["command"].(string); {
	case r.Remove && entry != nil:
		edited = withoutOwnTables(old)
	case r.Remove:
	case entry == nil:
		table := fmt.Sprintf("[mcp_servers.%s]\ncommand = %s\nargs = [\"mcp\"]\nenv_vars = [%s]\n", name, quote(r.Program), quoteAll(r.Variables))
		if old != "" {
			table = "\n" + table
		}
		edited += strings.ReplaceAll(table, "\n", lineEnd(old))
	case r.replaces(command):
		edited = strings.Replace(old, quote(command), quote(r.Program), 1)
	}
	if entry != nil && !r.Remove {
		edited = withVariables(edited, r.missingFrom(entry))
	}
	entry, after, err := parseCodex(edited)
	isDone := r.Remove && entry == nil || !r.Remove && entry != nil && r.missingFrom(entry) == nil
	if err != nil || !isDone || !reflect.DeepEqual(others, after) {
		return "", errors.New("its mcp_servers is not written as [tables], so it must be edited by hand")
	}
	return edited, nil
}

// missingFrom returns the variables that an entry does not pass on.
func (r Request) missingFrom(entry map[string]any) (missing []string) {
	passed, _ := entry["env_vars"].([]any)
	for _, name := range r.Variables {
		if !slices.Contains(passed, any(name)) {
			missing = append(missing, name)
		}
	}
	return missing
}

var variablesKey = text.Pattern(`^\s*["']?env_vars["']?\s*=\s*\[`)

// withVariables adds names to the env_vars of ctxpan's table, or gives it that key.
func withVariables(content string, names []string) string {
	lines := slices.Collect(strings.Lines(content))
	header := slices.IndexFunc(lines, func(line string) bool { return strings.HasSuffix(ownTable().FindString(line), "]") })
	if names == nil || header < 0 {
		return content
	}
	for at := header + 1; at < len(lines) && !strings.HasPrefix(strings.TrimSpace(lines[at]), "["); at++ {
		if opening := variablesKey().FindString(lines[at]); opening != "" {
			lines[at] = opening + quoteAll(names) + ", " + lines[at][len(opening):]
			return strings.Join(lines, "")
		}
	}
	return strings.Join(slices.Insert(lines, header+1, "env_vars = ["+quoteAll(names)+"]"+lineEnd(content)), "")
}

func quoteAll(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = quote(name)
	}
	return strings.Join(quoted, ", ")
}

func parseCodex(content string) (entry, others map[string]any, err error) {
	others = map[string]any{}
	if err := toml.Unmarshal([]byte(content), &others); err != nil {
		where := ""
		if fault, hasPosition := errors.AsType[*toml.DecodeError](err); hasPosition {
			line, _ := fault.Position()
			where = fmt.Sprintf("line %d: ", line)
		}
		return nil, nil, fmt.Errorf("cannot parse it: %s%s", where, strings.TrimPrefix(err.Error(), "toml: "))
	}
	servers, isTable := others["mcp_servers"].(map[string]any)
	entry, _ = servers[name].(map[string]any)
	delete(servers, name)
	if isTable && len(servers) == 0 {
		delete(others, "mcp_servers")
	}
	return entry, others, nil
}

// withoutOwnTables removes ctxpan's tables, with the blank line that was added before them. Comments after their last key stay.
func withoutOwnTables(content string) string {
	kept, held, inside := "", "", false
	for line := range strings.Lines(content) {
		trimmed := strings.TrimSpace(line)
		switch {
		case ownTable().MatchString(line):
			if !inside && (strings.HasSuffix(kept, "\n"+lineEnd(content)) || kept == lineEnd(content)) {
				kept = strings.TrimSuffix(kept, lineEnd(content))
			}
			held, inside = "", true
		case !inside || strings.HasPrefix(trimmed, "["):
			kept, held, inside = kept+held+line, "", false
		case trimmed == "" || strings.HasPrefix(trimmed, "#"):
			held += line
		default:
			held = ""
		}
	}
	return kept + held
}
