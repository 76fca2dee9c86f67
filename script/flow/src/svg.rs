//! A graph as a drawing.

use std::fmt::Write;

use glam::IVec2;

use super::graph::{Graph, Input, Node};
use super::kinds::{Form, Type};
use super::layout::{self, HEADING, MARGIN, ROW, WIDTH, exit_rows};
use super::names;

const INK: &str = "#23262d";
const LEGEND: &str = "Thick lines say what runs next, and thin ones carry values.";
/// How many characters fit a node's width.
const MOST_LETTERS: usize = 26;

pub(super) fn draw(graph: &Graph) -> String {
    let corners = layout::corners(graph);
    let sizes = graph.nodes.iter().map(|node| IVec2::new(WIDTH, layout::height(node)));
    let far_corners = sizes.zip(&corners).map(|(size, &at)| at + size);
    let IVec2 { x: width, y: height } =
        far_corners.fold(IVec2::new(640, MARGIN), IVec2::max) + MARGIN;
    let caption = escaped(format!("{} {LEGEND}", graph.about).trim());
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         font-family='sans-serif' font-size='11' fill='{INK}'>\n\
         <rect width='100%' height='100%' fill='#f6f5f1'/>\n\
         <text x='{MARGIN}' y='{MARGIN}' font-size='13'>{caption}</text>\n"
    );
    // The point on a node's right or left side, in that row.
    let port = |id: usize, is_right: bool, row: i32| {
        corners[id] + IVec2::new(if is_right { WIDTH } else { 0 }, middle_of(row))
    };
    for (id, node) in graph.nodes.iter().enumerate() {
        for (row, exit) in (0..).zip(&node.exits) {
            for &next in exit {
                let entry = port(next, false, exit_rows(&graph.nodes[next]).min(1) - 1);
                link(&mut svg, [port(id, true, row), entry], INK, 3.0);
            }
        }
        for (row, input) in (exit_rows(node)..).zip(&node.inputs) {
            let &Input::Wire(source, output) = input else { continue };
            let from = &graph.nodes[source];
            let start = port(source, true, exit_rows(from) + (from.inputs.len() + output) as i32);
            let colour = colour_of(&from.kind.outputs[output].kind);
            link(&mut svg, [start, port(id, false, row)], colour, 1.5);
        }
    }
    graph.nodes.iter().zip(corners).for_each(|(node, corner)| draw_node(&mut svg, node, corner));
    svg + "</svg>\n"
}

fn middle_of(row: i32) -> i32 {
    HEADING + ROW * row + ROW / 2 + 3
}

fn link(svg: &mut String, [from, to]: [IVec2; 2], colour: &str, width: f32) {
    let reach = ((to.x - from.x).abs() / 2).clamp(40, 110);
    let [[x1, y1], [x2, y2]] = [from.to_array(), to.to_array()];
    let curve = format!("M{x1} {y1} C{} {y1} {} {y2} {x2} {y2}", x1 + reach, x2 - reach);
    _ = writeln!(svg, "<path d='{curve}' fill='none' stroke='{colour}' stroke-width='{width}'/>");
}

fn draw_node(svg: &mut String, node: &Node, IVec2 { x, y }: IVec2) {
    let form = &node.kind.form;
    let colour = match form {
        _ if form.is_event() => "#b3402f",
        _ if form.is_pure() => "#3c7a4e",
        Form::Call { .. } | Form::Declared { .. } => "#2f5fa3",
        _ => "#5a5f6b",
    };
    let point = node.point.filter(|_| form.is_event());
    let point = point.map(|it| format!(" {}", it.name)).unwrap_or_default();
    _ = writeln!(
        svg,
        "<g transform='translate({x} {y})'><title>{}</title>\n\
         <rect width='{WIDTH}' height='{}' rx='5' fill='white' stroke='{colour}'/>\
         <rect width='{WIDTH}' height='{HEADING}' rx='5' fill='{colour}'/>\n\
         <text x='9' y='16' fill='white' font-weight='bold'>{}</text><text x='9' y='31' fill='white'>{}</text>",
        escaped(&format!("{}: {}", node.name, node.kind)),
        layout::height(node),
        fitted(&node.name),
        fitted(&(node.kind.name.clone() + &point)),
    );
    let ends = matches!(form, Form::Return | Form::CallOriginal);
    let exits =
        [if ends { "" } else { "then" }, "otherwise"].into_iter().take(exit_rows(node) as usize);
    let exits = exits.map(|label| (true, label.to_owned(), INK));
    let inputs = node.kind.inputs.iter().zip(&node.inputs).map(|(port, input)| {
        let label = match input {
            Input::Constant(constant) => {
                format!("{} = {}", port.name, names::constant(constant).replace("Vector3", ""))
            }
            Input::Nothing => format!("({})", port.name),
            Input::Wire(..) => port.name.clone(),
        };
        (false, label, colour_of(&port.kind))
    });
    let outputs =
        node.kind.outputs.iter().map(|port| (true, port.name.clone(), colour_of(&port.kind)));
    for (row, (is_right, label, colour)) in
        (0..).zip(exits.chain(inputs).chain(outputs)).filter(|(_, it)| !it.1.is_empty())
    {
        let ((edge, inset, anchor), y) =
            (if is_right { (WIDTH, WIDTH - 9, "end") } else { (0, 9, "start") }, middle_of(row));
        _ = writeln!(
            svg,
            "<circle cx='{edge}' cy='{y}' r='4' fill='{colour}'/><text x='{inset}' y='{}' text-anchor='{anchor}'>{}</text>",
            y + 4,
            fitted(&label)
        );
    }
    *svg += "</g>\n";
}

fn colour_of(kind: &Type) -> &'static str {
    match kind.bare() {
        "number" | "integer" => "#1d8a99",
        "boolean" => "#c2410c",
        "Vector3" => "#a37c00",
        "Unit" | "Unit[]" => "#7c3aed",
        _ => "#be3d82",
    }
}

fn fitted(text: &str) -> String {
    let is_long = text.chars().count() > MOST_LETTERS;
    escaped(&if is_long { format!("{text:.0$}…", MOST_LETTERS - 1) } else { text.to_owned() })
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(char::is_control, " ")
}
