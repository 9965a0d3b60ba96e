package browse

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ctxpan/index"
)

func TestTree(t *testing.T) {
	root := Tree([]index.File{
		{Path: "a.go", Size: 40}, {Path: "src/main/java/A.java", Size: 400}, {Path: "src/main/java/util/B.java", Size: 80}, {Path: "web/x.ts", Size: 1},
	})
	var rows []string
	var list func(*Node)
	list = func(folder *Node) {
		for _, node := range folder.Children {
			rows = append(rows, fmt.Sprintf("%s %d", node.Name, node.Tokens))
			list(node)
		}
	}
	list(root)
	const want = "src/main/java 120, util 20, B.java 20, A.java 100, web 1, x.ts 1, a.go 10"
	if got := strings.Join(rows, ", "); got != want || root.Files != 4 || root.Children[0].Path != "src/main/java" {
		t.Errorf("got %s with %d files", got, root.Files)
	}
}

func TestMatchingLines(t *testing.T) {
	const content = "Send mail\nresend\n\nÉ SEND"
	for sought, want := range map[string][]int{"send": {1, 2, 4}, "Send": {1}, "é s": {4}, "d m": {1}, "mail\nre": nil, ".*": nil} {
		if got := matchingLines(content, sought); !slices.Equal(got, want) {
			t.Errorf("%q is on lines %v, want %v", sought, got, want)
		}
	}
}
