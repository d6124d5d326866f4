//! Drawing the nodes.

use truetick_core::{Color, Frame, Lerp, NineSlice, Rect, Shape, Sprite, Vec2, vec2};
use truetick_text::{Align, Span};

use crate::navigate::scrolls;
use crate::node::{FieldView, Lettering, Look, Node, SCREEN, Shown, top_layer};
use crate::theme::{Skin, Style};

const DISABLED: f32 = 0.4;

struct Painter<'a> {
    style: &'a Style,
    em: f32,
    node: &'a Node,
    /// Where the node is in this frame.
    rect: Rect,
    opacity: f32,
}

pub(crate) fn draw(frame: &mut Frame, nodes: &[Node], style: &Style, em: f32) {
    let alpha = frame.alpha();
    let passes = (0..=top_layer(nodes)).map(Some).chain([None]);
    for layer in passes {
        for node in
            nodes.iter().filter(|node| layer.map_or(node.is_floating, |layer| node.layer == layer && !node.is_floating))
        {
            let Some(shown) = node.shown.filter(|_| node.rect.overlaps(node.clip)) else { continue };
            let rect = Rect::new(shown.position.at(alpha), shown.size.at(alpha));
            let painter = Painter { style, em, node, rect, opacity: if node.is_disabled { DISABLED } else { 1.0 } };
            if node.clip == nodes[SCREEN].clip {
                painter.paint(frame, &shown);
            } else {
                frame.scissor(node.clip, |frame| painter.paint(frame, &shown));
            }
        }
    }
}

impl Painter<'_> {
    fn paint(&self, frame: &mut Frame, shown: &Shown) {
        let (style, colors, rect) = (self.style, self.style.colors, self.rect);
        let glow = shown.glow.at(frame.alpha());
        let focus_color =
            shown.player.checked_sub(1).and_then(|other| colors.players.get(other).copied()).unwrap_or(colors.accent);
        match &self.node.look {
            Look::None => {}
            Look::Panel if let Some(skin) = &style.panel => self.skin(frame, skin, 1.0),
            Look::Panel => {
                self.fill(
                    frame,
                    Rect::new(rect.position + Vec2::Y * self.line() * 2.0, rect.size),
                    Color::BLACK.faded(0.3),
                    1.8,
                );
                self.fill(frame, rect, colors.panel, 1.8);
                frame.draw(self.shape(frame, rect, colors.widget, 1.8).outline(self.line()));
            }
            Look::Widget if let Some(skin) = &style.widget => self.skin(frame, skin, 1.0),
            Look::Widget => self.fill(frame, rect, colors.widget.interpolate(&focus_color, 0.14 * glow * glow), 1.0),
            Look::Well => self.fill(frame, rect, colors.well, 0.7),
            Look::Accent => self.fill(frame, rect, colors.accent, 0.5),
            Look::Scrim => self.fill(frame, frame.visible(), colors.scrim, 0.0),
            Look::Color(color) => self.fill(frame, rect, *color, 0.5),
            Look::Picture(region) => {
                let fit = (rect.size / region.size()).min_element();
                let scale = if frame.is_pixel_art() && fit >= 1.0 { fit.floor() } else { fit };
                let corner = (rect.center() - region.size() * scale / 2.0).round();
                frame.draw(
                    Sprite::new(region)
                        .pivot(Vec2::ZERO)
                        .at(corner)
                        .scale(Vec2::splat(scale))
                        .tint(Color::WHITE.faded(self.opacity)),
                );
            }
        }
        match &style.focus {
            _ if glow <= 0.0 => {}
            Some(skin) => self.skin(frame, skin, glow.min(1.0)),
            None => frame.draw(self.shape(frame, rect, focus_color.faded(glow.min(1.0)), 1.0).outline(self.line())),
        }
        if let (Some(lettering), Some(words)) = (self.node.lettering, &self.node.label) {
            self.write(frame, words, lettering);
        }
        if let Some(scroll) = self.node.scroll.filter(|_| scrolls(self.node)) {
            let (margin, width) = (self.node.layout.padding.y, 2.0 * self.line());
            let room = rect.size.y - 2.0 * margin;
            let length = (room * rect.size.y / (rect.size.y + scroll.most)).max(self.em).min(room).round();
            let top = rect.position.y + margin + ((room - length) * scroll.now / scroll.most).round();
            self.fill(
                frame,
                Rect::new(vec2(rect.end().x - width - 2.0 * self.line(), top), vec2(width, length)),
                colors.text.faded(0.4),
                1.0,
            );
        }
    }

    fn write(&self, frame: &mut Frame, words: &str, lettering: Lettering) {
        let colors = self.style.colors;
        let color = if lettering.is_accent { colors.accent } else { colors.text }.faded(self.opacity);
        if let Some(field) = lettering.field {
            return frame.scissor(self.rect.intersection(self.node.clip), |frame| {
                self.write_field(frame, words, lettering.size, color, field)
            });
        }
        let share = match lettering.align {
            Align::Center => 0.5,
            Align::Right => 1.0,
            _ => 0.0,
        };
        let text = self
            .style
            .text(words, lettering.size)
            .wrap(self.node.rect.size.x + 0.5)
            .align(lettering.align)
            .color(color);
        // Its box begins on a whole pixel, which keeps a pixel font sharp.
        let corner = self.rect.position + ((self.rect.size - text.measure()) * vec2(share, 0.5)).round();
        frame.draw(text.pivot(Vec2::ZERO).at(corner));
    }

    fn write_field(&self, frame: &mut Frame, words: &str, size: f32, color: Color, field: FieldView) {
        let (accent, start) = (self.style.colors.accent, self.rect.position - Vec2::X * field.shift);
        let line = |words| self.style.text(words, size).color(color).at(start);
        let Some((caret, anchor)) = field.selection else { return frame.draw(line(words)) };
        for letter in line(words)
            .letters()
            .iter()
            .filter(|letter| (caret.min(anchor)..caret.max(anchor)).contains(&letter.range().start))
        {
            frame.draw(Shape::from(letter.rect()).hard_edges(true).color(accent.faded(0.35)));
        }
        // What an input method is composing stands at the caret, but is no part of the text yet.
        let (composing, (before, after)) = (frame.composing().to_owned(), words.split_at(caret));
        let whole = line(before).span(Span::new(&composing).color(accent)).span(after);
        let place = whole.caret(caret + composing.len());
        frame.draw(whole);
        if frame.time().as_secs_f64().fract() < 0.7 {
            frame.draw(Shape::rect(place.position.round(), vec2(self.line(), place.size.y)).color(accent));
        }
    }

    /// The width of a thin line.
    fn line(&self) -> f32 {
        (self.em / 10.0).round().max(1.0)
    }

    fn shape(&self, frame: &Frame, rect: Rect, color: Color, roundness: f32) -> Shape<'static> {
        let radius = (self.style.rounding * roundness * self.em).min(rect.size.min_element() / 2.0);
        Shape::from(rect).rounded(radius).hard_edges(frame.is_pixel_art()).color(color.faded(self.opacity))
    }

    fn fill(&self, frame: &mut Frame, rect: Rect, color: Color, roundness: f32) {
        frame.draw(self.shape(frame, rect, color, roundness));
    }

    fn skin(&self, frame: &mut Frame, Skin { image, border }: &Skin, opacity: f32) {
        let slices = NineSlice::new(image, [*border; 4]).at(self.rect.position).size(self.rect.size);
        frame.draw(slices.tint(Color::WHITE.faded(opacity * self.opacity)));
    }
}
