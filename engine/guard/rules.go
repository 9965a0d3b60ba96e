package guard

import (
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"

	"ctxpan/index/sieve"
	"ctxpan/index/text"
)

// The rules are gitleaks'. They are run here, since its own detector compiles all of them first,
// and then runs each over the whole text: that took longer than all the rest of a search.
type ruleSet struct {
	Allowlist allowlist
	Rules     []*rule

	keywords *sieve.Sieve
	ruleOf   []int // by keyword
}

type rule struct {
	ID          string
	Regex       pattern
	SecretGroup int
	Entropy     float64
	Keywords    []string
	Allowlists  []allowlist
}

type allowlist struct {
	Condition   string
	RegexTarget string
	Regexes     []pattern
	Stopwords   []string
}

// pattern is a regular expression that is compiled when first used.
type pattern struct {
	compiled func() *regexp.Regexp
	needs    func() *needs
}

func (p *pattern) UnmarshalText(source []byte) error {
	expression := string(source)
	p.compiled = text.Pattern(expression)
	p.needs = sync.OnceValue(func() *needs {
		parsed, _ := syntax.Parse(expression, syntax.Perl)
		return &needs{signsOf(parsed), longestRun(parsed)}
	})
	return nil
}

const (
	urlRule       = "url-password"
	dsnRule       = "dsn-password"
	genericRule   = "generic-api-key"
	terraformRule = "hashicorp-tf-password" // takes any quoted word outside Terraform files; quoted-password covers it
)

var loadRules = sync.OnceValue(func() *ruleSet {
	var set ruleSet
	if err := toml.Unmarshal([]byte(gitleaks.DefaultConfig+ownRules), &set); err != nil {
		panic(err) // the text is part of the build
	}
	set.Rules = slices.DeleteFunc(set.Rules, func(r *rule) bool { return r.Regex.compiled == nil || r.ID == terraformRule })
	var keywords []string
	for at, r := range set.Rules {
		keywords, set.ruleOf = append(keywords, r.Keywords...), append(set.ruleOf, slices.Repeat([]int{at}, len(r.Keywords))...)
		r.Allowlists = append(r.Allowlists, set.Allowlist)
	}
	set.keywords = sieve.New(keywords...)
	return &set
})

// find calls found with each secret in passage, and its offset there.
func (r *rule) find(passage string, found func(offset int, secret string)) {
	for _, at := range r.Regex.compiled().FindAllStringSubmatchIndex(passage, -1) {
		group := r.SecretGroup
		for g := len(at)/2 - 1; g > 0 && r.SecretGroup == 0; g-- {
			if at[2*g+1] > at[2*g] {
				group = g
			}
		}
		start, end := at[2*group], at[2*group+1]
		if start < 0 {
			continue
		}
		secret, match := passage[start:end], passage[at[0]:at[1]]
		line := passage[lineStart(passage, at[0]):lineEnd(passage, end)]
		if entropy(secret) > r.Entropy && !slices.ContainsFunc(r.Allowlists, func(a allowlist) bool { return a.allows(secret, match, line) }) {
			found(start, secret)
		}
	}
}

func (a allowlist) allows(secret, match, line string) bool {
	if strings.EqualFold(a.Condition, "and") {
		return false // these hold only for certain paths
	}
	target := secret
	switch a.RegexTarget {
	case "match":
		target = match
	case "line":
		target = line
	}
	lower := strings.ToLower(secret)
	return slices.ContainsFunc(a.Stopwords, func(word string) bool { return strings.Contains(lower, word) }) ||
		slices.ContainsFunc(a.Regexes, func(p pattern) bool { return p.compiled().MatchString(target) })
}

// entropy is in bits for each byte.
func entropy(s string) (bits float64) {
	var counts [256]float64
	for i := range len(s) {
		counts[s[i]]++
	}
	for _, count := range counts {
		if share := count / float64(len(s)); count > 0 {
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
