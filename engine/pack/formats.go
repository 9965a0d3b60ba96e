package pack

import (
	"fmt"
	"strings"
)

// Format is a way of writing a pack. The empty one is XML.
type Format string

// The formats that other code asks for by name.
const (
	XML      Format = "xml"
	Markdown Format = "markdown"
	JSON     Format = "json"  // a report that holds the XML text
	Brief    Format = "brief" // written by package agent
)

// Frontend is a place where the user can choose a format, or a set of them.
type Frontend int

// The front ends.
const (
	InPack Frontend = 1 << iota // the pack command and the settings
	InPrime
	InApp
	InMCP
	everywhere = InPack | InPrime | InApp | InMCP
)

type formatRow struct {
	name      Format
	alias     string
	extension string
	style     style
	frontends Frontend
}

// To add a format, write its style and add a row. The first row is the default.
var formats = []formatRow{
	{XML, "", ".xml", xmlStyle{}, everywhere},
	{Markdown, "md", ".md", markdownStyle{}, everywhere},
	{JSON, "json", ".json", xmlStyle{}, InPack | InPrime | InApp},
	{Brief, "brief", ".txt", xmlStyle{}, InPack},
}

func (f Format) row() (row formatRow, known bool) {
	written := strings.ToLower(string(f))
	for _, row := range formats {
		if written == string(row.name) || written == row.alias {
			return row, true
		}
	}
	return formats[0], false
}

// ParseFormat checks a format that the user gave, and returns its proper name.
func ParseFormat(name string) (Format, error) {
	row, known := Format(name).row()
	if !known {
		return "", fmt.Errorf("unknown format %q: use %s", name, InPack)
	}
	return row.name, nil
}

// Is reports whether f is some spelling of other.
func (f Format) Is(other Format) bool {
	row, _ := f.row()
	return row.name == other
}

// Extension is how the name of a file in this format ends.
func (f Format) Extension() string {
	row, _ := f.row()
	return row.extension
}

func styleOf(format Format) style {
	row, _ := format.row()
	return row.style
}

// Offers reports whether a format may be used in this front end.
func (f Frontend) Offers(format Format) bool {
	row, known := format.row()
	return known && row.frontends&f != 0
}

// Formats names the formats of this front end.
func (f Frontend) Formats() (names []string) {
	for _, row := range formats {
		if row.frontends&f != 0 {
			names = append(names, string(row.name))
		}
	}
	return names
}

// String lists the formats for a message, as in "xml, markdown or json".
func (f Frontend) String() string {
	names := f.Formats()
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// Choices is String for a flag's help, which marks the default.
func (f Frontend) Choices() string {
	first := string(formats[0].name)
	return strings.Replace(f.String(), first, first+" (default)", 1)
}

// Section writes a named part of a prompt in this format, so that its content cannot end it.
func (f Format) Section(name, content string) string { return styleOf(f).section(name, content) }
