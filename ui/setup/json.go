package setup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// document is a JSON file that keeps its comments, order and spacing. Its parts are named by JSON pointers.
type document struct {
	hujson.Value
	indent, lineEnd string
}

func editJSON(change func(*document) error) func(string) (string, error) {
	return func(old string) (string, error) {
		content := old
		if strings.TrimSpace(old) == "" {
			content = "{}\n"
		}
		root, err := hujson.Parse([]byte(content))
		if err != nil {
			return "", fmt.Errorf("cannot parse it: %s", strings.TrimPrefix(err.Error(), "hujson: "))
		}
		object, isObject := root.Value.(*hujson.Object)
		if !isObject {
			return "", errors.New("it is not a JSON object")
		}
		d := &document{root, "  ", lineEnd(old)}
		if len(object.Members) > 0 {
			before := string(object.Members[0].Name.BeforeExtra)
			d.indent = cmp.Or(before[len(strings.TrimRight(before, " \t")):], d.indent)
		}
		err = change(d)
		switch edited := d.String(); {
		case edited == content:
			return old, err
		case strings.Join(strings.Fields(edited), "") == "{}":
			return "", err
		default:
			return edited, err
		}
	}
}

// add puts value, which is JSON, last in its object or, if the pointer ends in "-", in its array. It creates what is missing above.
func (d *document) add(pointer, value string) error {
	above, name := strings.TrimSuffix(path.Dir(pointer), "/"), path.Base(pointer)
	parent := d.Find(above)
	if parent == nil && name == "-" {
		return d.add(above, "["+value+"]")
	} else if parent == nil {
		return d.add(above, "{"+quote(name)+": "+value+"}")
	}
	margin := strings.Repeat(d.indent, strings.Count(pointer, "/"))
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(value), margin, d.indent); err != nil {
		return err
	}
	child, err := hujson.Parse([]byte(strings.ReplaceAll(indented.String(), "\n", d.lineEnd)))
	// A comment before the closing bracket stays where it is, above the new child.
	place := func(closing *hujson.Extra) hujson.Extra {
		comment := strings.TrimRight(string(*closing), " \t\r\n")
		*closing = (*closing)[len(comment):]
		if len(*closing) == 0 && len(d.children(above)) == 0 {
			*closing = hujson.Extra(d.lineEnd + strings.TrimPrefix(margin, d.indent))
		}
		return hujson.Extra(comment + d.lineEnd + margin)
	}
	if siblings := d.children(above); len(siblings) > 0 && siblings[len(siblings)-1].AfterExtra != nil {
		child.AfterExtra = hujson.Extra{} // a trailing comma
	}
	if object, isObject := parent.Value.(*hujson.Object); isObject && name != "-" {
		child.BeforeExtra = hujson.Extra(" ")
		object.Members = append(object.Members, hujson.ObjectMember{Name: hujson.Value{BeforeExtra: place(&object.AfterExtra), Value: hujson.String(name)}, Value: child})
	} else if array, isArray := parent.Value.(*hujson.Array); isArray && name == "-" {
		child.BeforeExtra = place(&array.AfterExtra)
		array.Elements = append(array.Elements, child)
	} else {
		return fmt.Errorf("%q does not have the form that the client documents", path.Base(above))
	}
	return err
}

// remove takes out a value but not the comments above it, and then whatever that leaves empty.
func (d *document) remove(pointer string) {
	above, value := strings.TrimSuffix(path.Dir(pointer), "/"), d.Find(pointer)
	if value == nil {
		return
	}
	siblings := d.children(above)
	at := slices.Index(siblings, value)
	if at == len(siblings)-1 && at > 0 && value.AfterExtra != nil && siblings[at-1].AfterExtra == nil {
		siblings[at-1].AfterExtra = hujson.Extra{} // the trailing comma
	}
	var before hujson.Extra
	var next *hujson.Extra
	switch parent := d.Find(above).Value.(type) {
	case *hujson.Object:
		before, next = parent.Members[at].Name.BeforeExtra, &parent.AfterExtra
		parent.Members = slices.Delete(parent.Members, at, at+1)
		if at < len(parent.Members) {
			next = &parent.Members[at].Name.BeforeExtra
		}
	case *hujson.Array:
		before, next = parent.Elements[at].BeforeExtra, &parent.AfterExtra
		parent.Elements = slices.Delete(parent.Elements, at, at+1)
		if at < len(parent.Elements) {
			next = &parent.Elements[at].BeforeExtra
		}
	}
	comment := bytes.TrimRight(before, " \t\r\n")
	if _, err := hujson.Parse(slices.Concat(comment, bytes.SplitAfter(*next, []byte("\n"))[0], []byte("0"))); err != nil {
		comment = before // a line comment needs its line end
	}
	*next = slices.Concat(comment, *next)
	if len(siblings) == 1 && above != "" && len(bytes.TrimSpace(*next)) == 0 {
		d.remove(above)
	}
}

func (d *document) children(pointer string) (children []*hujson.Value) {
	if parent := d.Find(pointer); parent != nil {
		switch parent := parent.Value.(type) {
		case *hujson.Object:
			for i := range parent.Members {
				children = append(children, &parent.Members[i].Value)
			}
		case *hujson.Array:
			for i := range parent.Elements {
				children = append(children, &parent.Elements[i])
			}
		}
	}
	return children
}

// elements returns the pointers into an array.
func (d *document) elements(pointer string) (pointers []string) {
	for i := range d.children(pointer) {
		pointers = append(pointers, pointer+"/"+strconv.Itoa(i))
	}
	return pointers
}

// stringOf returns "" for anything but a string.
func stringOf(value *hujson.Value) string {
	if value == nil || value.Value.Kind() != '"' {
		return ""
	}
	return value.Value.(hujson.Literal).String()
}

func quote(s string) string { return string(hujson.String(s)) }
