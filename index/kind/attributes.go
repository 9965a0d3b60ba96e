package kind

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxpan/index/git"
)

// AttributesFile is where a project overrides the kinds, with the attributes of GitHub's Linguist.
const AttributesFile = ".gitattributes"

var linguistKinds = map[string]Kind{"linguist-vendored": Vendored, "linguist-generated": Generated, "linguist-documentation": Docs}

type verdict uint8

const (
	unspecified verdict = iota
	yes
	no
)

// verdicts holds what the attributes say of one file, for each kind.
type verdicts [Count]verdict

// attributeRule is what one line says of one kind.
type attributeRule struct {
	glob    string // from the folder of its file. Unlike an ignore rule, it does not cover the files in a folder that it matches
	kind    Kind
	verdict verdict
}

// parseAttributes reads the rules of one file, in order. It adds the macros that the file defines to macros.
func parseAttributes(content string, macros map[string][]string) (rules []attributeRule) {
	for line := range strings.Lines(content) {
		pattern, attributes := splitAttributeLine(strings.TrimSpace(line))
		var expanded []string
		for _, attribute := range attributes {
			expanded = append(append(expanded, attribute), macros[attribute]...)
		}
		if name, isMacro := strings.CutPrefix(pattern, "[attr]"); isMacro {
			macros[name] = expanded
			continue
		}
		for _, attribute := range expanded {
			name, value, _ := strings.Cut(strings.TrimLeft(attribute, "-!"), "=")
			kind, known := linguistKinds[name]
			switch {
			case !known:
			case attribute[0] == '!':
				rules = append(rules, attributeRule{git.Glob(pattern), kind, unspecified})
			case attribute[0] == '-' || value == "false":
				rules = append(rules, attributeRule{git.Glob(pattern), kind, no})
			default:
				rules = append(rules, attributeRule{git.Glob(pattern), kind, yes})
			}
		}
	}
	return rules
}

func splitAttributeLine(line string) (pattern string, attributes []string) {
	if line == "" || line[0] == '#' {
		return "", nil
	}
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		pattern, _ = strconv.Unquote(quoted)
		return pattern, strings.Fields(line[len(quoted):])
	}
	fields := strings.Fields(line)
	return fields[0], fields[1:]
}

// verdictsOn applies the rules of each folder above a file, from the root down. The last match decides.
func (c *Classifier) verdictsOn(name string) (v verdicts) {
	if len(c.rules) == 0 {
		return v
	}
	for end := range len(name) {
		if end > 0 && name[end-1] != '/' {
			continue
		}
		for _, rule := range c.rules[name[:end]] {
			if doublestar.MatchUnvalidated(rule.glob, name[end:]) {
				v[rule.kind] = rule.verdict
			}
		}
	}
	return v
}

// readAttributes starts with the root's file, whose macros the others may use.
func (c *Classifier) readAttributes(read func(name string) string) {
	macros := map[string][]string{}
	add := func(name string) {
		if rules := parseAttributes(read(name), macros); rules != nil {
			dir, _ := path.Split(name)
			c.rules[dir] = rules
		}
	}
	if _, found := slices.BinarySearch(c.paths, AttributesFile); found {
		add(AttributesFile)
	}
	for _, name := range c.paths {
		if strings.HasSuffix(name, "/"+AttributesFile) {
			add(name)
		}
	}
}
