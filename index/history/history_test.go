package history

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestParseChanges(t *testing.T) {
	const header = "\x00\x00id Ann Lee\nFix the cart\x00"
	for _, c := range []struct {
		name, out string
		paths     []string
	}{
		{"files", header + "\na b.go\x00c\nd.go\x00", []string{"a b.go", "c\nd.go"}},
		{"an empty commit", header, []string{}},
		{"a mass change", header + "\n" + strings.Repeat("a.go\x00", maxFiles+1), nil},
	} {
		got := parseChanges(c.out + "\x00\x00next Bo\nOther\x00")
		if one := got["id"]; len(got) != 2 || one.author != "Ann Lee" || one.subject != "Fix the cart" || !slices.Equal(one.paths, c.paths) {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

func TestLogSurvivesBeingStored(t *testing.T) {
	log, positions := Log{}, map[string]int32{}
	for i, c := range []change{
		{subject: "Round coupons", author: "Bo", paths: []string{"cart.go", "coupon.go"}},
		{subject: "Send mail", author: "Ann", paths: []string{"mail.go"}},
		{subject: "Add a coupon", author: "Bo", paths: []string{"coupon.go"}},
	} {
		log.add(c, positions)
		log.keys += fmt.Sprintf("%d%015d", i, 0)
	}
	stored := log.record().Log()
	found, _ := stored.Find("1000000")
	for _, c := range []struct {
		name      string
		got, want string
	}{
		{"WithTerm", fmt.Sprint(stored.WithTerm("coupon"), stored.WithTerm("tax")), "[0 2] []"},
		{"Touching", fmt.Sprint(len(stored.Touching("coupon.go")), len(stored.Touching("gone.go"))), "2 0"},
		{"MainAuthors", fmt.Sprint(MainAuthors(stored.Commits, 5)), "[Bo Ann]"},
		{"Find", found.Subject, "Send mail"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, c.got, c.want)
		}
	}
	if !reflect.DeepEqual(stored.Commits, log.Commits) {
		t.Errorf("got %v", stored.Commits)
	}
}
