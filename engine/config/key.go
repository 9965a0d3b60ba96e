package config

import (
	"encoding/json"
	"fmt"
	"strings"

	"ctxpan/engine/tokens"
)

// key is one setting. To add one, give Settings a field and keys a row.
type key struct {
	expects  string
	set      func(value json.RawMessage) (valid bool)
	userOnly bool // it could run a command, reach outside the project or weaken the guard
}

func (k key) forUser() key {
	k.userOnly = true
	return k
}

func (k key) in(unit string) key {
	k.expects = unit + ", " + k.expects
	return k
}

func toggle(target *bool) key { return key{expects: "true or false", set: field(target, nil)} }

func oneOf(target *string, choice Choice) key {
	return key{expects: choice.Names, set: field(target, choice.Accepts)}
}

func number[N int | float64](target *N, low, high N) key {
	return key{expects: fmt.Sprintf("from %v to %v", low, high), set: field(target, func(n N) bool { return low <= n && n <= high })}
}

func amount(target *int) key {
	return key{expects: `a number of tokens, such as 8192 or "8k"`, set: func(raw json.RawMessage) bool {
		count, err := tokens.ParseAmount(strings.Trim(string(raw), `"`))
		if err != nil || count == 0 {
			return false
		}
		*target = count
		return true
	}}
}

type value interface {
	~string | int | float64 | bool | []string
}

// field sets target to a value of its type that passes valid, if there is such a test.
func field[V value](target *V, valid func(V) bool) func(json.RawMessage) bool {
	return func(raw json.RawMessage) bool {
		var v V
		if string(raw) == "null" || json.Unmarshal(raw, &v) != nil || valid != nil && !valid(v) {
			return false
		}
		*target = v
		return true
	}
}
