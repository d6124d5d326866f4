//! Tiled's custom classes, with a project file and without.

use serde::Deserialize;
use serde_json::json;
use test_support::caps::capped_at;

use crate::tiled::tmj;
use crate::*;

fn with_object(object: Json) -> String {
    tmj(json!([{"type": "objectgroup", "objects": [object]}]))
}

pub fn project() -> Json {
    let glow = json!([{"name": "color", "type": "color", "value": "#ff000080"}, {"name": "radius", "type": "float", "value": 5},
        {"name": "code", "type": "string", "value": ""}, {"name": "switch", "type": "object", "value": 0}]);
    let lamp = json!([{"name": "watts", "type": "int", "value": 40},
        {"name": "glow", "type": "class", "propertyType": "Glow", "value": {"radius": 7}}]);
    json!({"propertyTypes": [{"name": "Lamp", "type": "class", "members": lamp}, {"name": "Glow", "type": "class", "members": glow}]})
}

#[test]
fn the_members_of_a_class_read_from_json_as_from_xml() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Wire {
        color: Color,
        from: String,
        to: Option<String>,
        turns: Option<u32>,
        sparks: Vec<Color>,
    }
    #[derive(Deserialize)]
    struct Lever {
        wire: Wire,
    }
    let members = json!({"color": "#80ff0000", "from": 3, "to": 0, "turns": 0, "sparks": [{"type": "color", "value": "#ff0000ff"}]});
    let json = with_object(json!({"properties": [{"name": "wire", "type": "class", "value": members}]}));
    let xml = r##"<objectgroup><object><properties><property name="wire" type="class"><properties>
        <property name="color" type="color" value="#80ff0000"/><property name="from" type="object" value="3"/>
        <property name="to" type="object" value="0"/><property name="turns" type="int" value="0"/>
        <property name="sparks" type="list"><item type="color" value="#ff0000ff"/></property>
        </properties></property></properties></object></objectgroup>"##;
    for file in [json, tmx("", xml)] {
        let Lever { wire } = load(&file).objects().next().unwrap().read().unwrap();
        let (color, sparks) = (Color::rgba(255, 0, 0, 128), vec![Color::hex(0xff)]);
        assert_eq!(wire, Wire { color, from: "3".into(), to: None, turns: Some(0), sparks });
    }
}

#[test]
fn a_project_above_the_map_gives_classes_their_defaults_and_their_members_types() {
    let folder = Folder::new();
    folder.write("game.tiled-project", project().to_string());
    let own =
        json!({"name": "halo", "type": "class", "propertytype": "Glow", "value": {"code": "#12345678", "switch": 4}});
    let file = with_object(json!({"type": "Lamp", "properties": [own]})).replace("tiles.png", "../tiles.png");
    let map = folder.load("levels/one.tmj", file).unwrap();
    let expected = json!({"watts": 40,
        "glow": {"color": "#000080ff", "radius": 7, "code": "", "switch": null},
        "halo": {"color": "#000080ff", "radius": 5, "code": "#12345678", "switch": "4"}});
    assert_eq!(map.objects().next().unwrap().read::<Json>().unwrap(), expected);
}

#[test]
fn maps_layers_and_tiles_have_the_defaults_of_their_classes_under_their_own_values() {
    let folder = Folder::new();
    folder.write("game.tiled-project", project().to_string());
    let own = "<properties><property name='watts' type='int' value='60'/></properties>";
    let file = tmx("class='Lamp'", &format!("{own}{}", csv_layer("class='Lamp'", "1,0,0,0")));
    let map = folder.load("one.tmx", file.replace("</tileset>", "<tile id='0' type='Lamp'/></tileset>")).unwrap();
    let layer = map.layer("ground").unwrap();
    let all = [map.properties(), layer.properties(), layer.tiles().next().unwrap().info().properties()];
    assert_eq!(all.map(|properties| properties.get("watts").cloned().unwrap()), [60, 40, 40]);
}

#[test]
fn classes_that_multiply_or_nest_without_end_are_refused() {
    capped_at(1024, || {
        for (members, words) in [(1, "65 levels of classes"), (8, "bytes of objects and properties")] {
            let class = |level: u32| {
                let member = |name| json!({"name": format!("m{name}"), "type": "class", "propertyType": (level - 1).to_string()});
                json!({"name": level.to_string(), "members": Vec::from_iter((0..members).map(member))})
            };
            let folder = Folder::new();
            folder.write("a.tiled-project", json!({"propertyTypes": Vec::from_iter((1..99).map(class))}).to_string());
            let message = folder.load("one.tmx", tmx("", "")).unwrap_err().to_string();
            assert!(message.contains("a.tiled-project") && message.contains(words), "{message}");
        }
    });
}
