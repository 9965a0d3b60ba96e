package rank

import (
	"strings"

	"ctxpan/index"
)

// nameTable lists the files or folders that go by each name. Names recur, so it is quicker to test each once than to test every path.
type nameTable struct {
	names   []string
	members [][]int32 // of each name, in the order of adding
	numbers map[string]int32
}

// add returns the name's position.
func (t *nameTable) add(name string, member int32) int32 {
	number, isKnown := t.numbers[name]
	if !isKnown {
		if t.numbers == nil {
			t.numbers = map[string]int32{}
		}
		number = int32(len(t.names))
		t.numbers[name], t.names, t.members = number, append(t.names, name), append(t.members, nil)
	}
	t.members[number] = append(t.members[number], member)
	return number
}

// named returns the members of a name. Its callers share the list.
func (t *nameTable) named(name string) []int32 {
	if number, isKnown := t.numbers[name]; isKnown {
		return t.members[number]
	}
	return nil
}

// holding returns the members of every name that contains word.
func (t *nameTable) holding(word string) (members []int32) {
	for number, name := range t.names {
		if strings.Contains(name, word) {
			members = append(members, t.members[number]...)
		}
	}
	return members
}

// respelled returns a table for holding, with every name written in another way.
func (t *nameTable) respelled(spell func(string) string) *nameTable {
	names := make([]string, len(t.names))
	for number, name := range t.names {
		names[number] = spell(name)
	}
	return &nameTable{names: names, members: t.members}
}

// filesBy returns the table, made once for each snapshot, of the files by some name that their paths give.
func filesBy(nameOf func(path string) string) func(*index.Snapshot) *nameTable {
	return index.OncePerSnapshot(func(s *index.Snapshot) *nameTable {
		table := &nameTable{}
		for id := range s.Files {
			table.add(nameOf(s.Files[id].Path), index.ID(id))
		}
		return table
	})
}
