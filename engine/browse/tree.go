package browse

import (
	"path"
	"slices"
	"strings"

	"ctxpan/index"
)

// Counting a whole project exactly would take seconds, so its tokens are estimated from sizes.
const bytesPerToken = 4

// Node is a file or a folder of the project.
type Node struct {
	Path     string
	Name     string  // a folder that holds only another is joined with it, as in "src/main"
	Tokens   int     // an estimate for all that is in it
	Files    int     // 0 for a file
	Children []*Node // folders first
}

// Tree returns the root folder of some files.
func Tree(files []index.File) *Node {
	folders := map[string]*Node{".": {Path: "."}}
	var folderAt func(dir string) *Node
	folderAt = func(dir string) *Node {
		if folders[dir] == nil {
			folders[dir] = &Node{Path: dir, Name: path.Base(dir)}
			parent := folderAt(path.Dir(dir))
			parent.Children = append(parent.Children, folders[dir])
		}
		return folders[dir]
	}
	for _, file := range files {
		folder := folderAt(path.Dir(file.Path))
		tokens := int(file.Size+bytesPerToken-1) / bytesPerToken
		folder.Children = append(folder.Children, &Node{Path: file.Path, Name: path.Base(file.Path), Tokens: tokens})
	}
	folders["."].addUp()
	return folders["."]
}

// IsFolder is false for a file.
func (n *Node) IsFolder() bool { return n.Children != nil }

// addUp sums, joins and sorts what is in a folder.
func (n *Node) addUp() {
	for n.Path != "." && len(n.Children) == 1 && n.Children[0].IsFolder() {
		only := n.Children[0]
		n.Path, n.Name, n.Children = only.Path, n.Name+"/"+only.Name, only.Children
	}
	for _, child := range n.Children {
		child.addUp()
		n.Tokens += child.Tokens
		n.Files += max(child.Files, 1)
	}
	slices.SortFunc(n.Children, func(a, b *Node) int {
		switch {
		case a.IsFolder() == b.IsFolder():
			return strings.Compare(a.Name, b.Name)
		case a.IsFolder():
			return -1
		}
		return 1
	})
}
