package themes

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

const fileVersion = 1

// Parse reads a user's theme: a JSON object of colours by purpose. The others come from the
// built-in theme that its "base" names, or else from base.
func Parse(content string, base Palette) (Palette, error) {
	var values map[string]json.RawMessage
	if strings.TrimSpace(content) == "" {
		return base, errors.New("the file is empty")
	}
	data, err := hujson.Standardize([]byte(content + "\n"))
	if err != nil {
		return base, errors.New("not JSON: " + strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if json.Unmarshal(data, &values) != nil {
		return base, errors.New("not a JSON object")
	}
	take := func(key string) (value string, present bool) {
		raw, present := values[key]
		delete(values, key)
		return strings.Trim(string(raw), `" `), present
	}
	if version, present := take("version"); present {
		if number, _ := strconv.ParseFloat(version, 64); number != fileVersion {
			return base, fmt.Errorf("format version %s needs another ctxpan", version)
		}
	}
	p := base
	if name, present := take("base"); present {
		named, isKnown := Named(strings.ToLower(name))
		if !isKnown {
			return base, fmt.Errorf(`"base" must be one of %s`, strings.Join(Names(), ", "))
		}
		p = named
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		colour, _ := take(key)
		switch field := p.fields()[key]; {
		case field == nil:
			return base, fmt.Errorf("unknown colour %q", key)
		case !isColour(colour):
			return base, fmt.Errorf(`%q must be a colour such as "#6cb6ff"`, key)
		default:
			*field = colour
		}
	}
	return p, nil
}

func isColour(written string) bool {
	digits, isHex := strings.CutPrefix(written, "#")
	_, err := strconv.ParseUint(digits, 16, 24)
	return written == "" || isHex && len(digits) == 6 && err == nil
}

func (p *Palette) fields() map[string]*string {
	return map[string]*string{
		"text": &p.Text, "muted": &p.Muted, "border": &p.Border, "accent": &p.Accent,
		"good": &p.Good, "warning": &p.Warning, "bad": &p.Bad, "pin": &p.Pin, "cursor": &p.Cursor, "match": &p.Match,
		"added_line": &p.AddedLine, "removed_line": &p.RemovedLine, "added_word": &p.AddedWord, "removed_word": &p.RemovedWord,
		"keyword": &p.Keyword, "string": &p.String, "number": &p.Number, "function": &p.Function, "type": &p.Type,
	}
}
