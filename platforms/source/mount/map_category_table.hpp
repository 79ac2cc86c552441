#pragma once

#include <array>
#include <string_view>

/// Which maps Garry's Mod's menu puts where, as Facepunch lists them in its `lua/menu/getmaps.lua`.
namespace dh::source::category_table {

struct Row {
    std::string_view category;
    /// Whole names, and prefixes up to the first underscore, between spaces.
    std::string_view maps;
};

// clang-format off
constexpr auto by_name = std::to_array<Row>({
    {"Age of Chivalry", "aoc_"},
    {"Alien Swarm", "lobby"},
    {"Black Mesa",
     "bm_ dm_boom dm_bounce dm_chopper dm_crossfire dm_gasworks dm_lambdabunker dm_power dm_rail dm_stack "
     "dm_stalkyard dm_subtransit dm_undertow"},
    {"Blade Symphony",
     "cp_docks cp_parkour cp_sequence cp_terrace cp_test duel_ ffa_community free_ lightstyle_test practice_box "
     "tut_training"},
    {"Bunny Hop", "bhop_"},
    {"Cinema", "cinema_ theater_"},
    {"Climb", "xc_"},
    {"Cooperative", "coop_"},
    {"Counter-Strike", "ar_ cs_ de_ dz_ es_ gd_ lobby_mapveto training1"},
    {"Counter-Strike (Custom)", "1v1_ 35hp_ aim_ am_ awp_ fy_"},
    {"DIPRIP", "de_dam dm_city dm_refinery dm_supermarket dm_village ur_city ur_refinery ur_supermarket ur_village"},
    {"Day Of Defeat", "dod_"},
    {"Deathrun", "deathrun_ dr_"},
    {"Dino D-Day", "ddd_"},
    {"Dystopia", "dys_ pb_dojo pb_rooftop pb_round pb_urbandome sav_dojo6 varena"},
    {"Fistful of Frags", "cm_ fof_ fofhr_ gt_ tp_ vs_"},
    {"Flood", "fm_"},
    {"Fortress Forever", "ff_"},
    {"G String",
     "dragon_girl dragon_girl1 dragon_girl2 dragon_girl3 free_mars1 free_mars2 free_mars3 hazardous_ai "
     "hazardous_ai0 hazardous_ai01 hazardous_ai2 hazardous_ai3 hazardous_ai3b hazardous_ai4 hazardous_ai5 "
     "hazardous_ai6 hazardous_ai7 hazardous_ai_more human_waste1 human_waste2 human_waste3 human_waste4 "
     "human_waste5 human_waste6 human_waste7 human_waste8 human_waste9 human_waste_x1 lab_rat lab_rat1 "
     "money_is_dead money_is_dead0 money_is_dead2 money_is_dead2_1 money_is_dead2_2 money_is_dead3 "
     "money_is_dead3_2 money_is_dead4 money_is_dead4_2 money_is_dead4_3 money_is_dead_1 murdock_air1 "
     "murdock_air2 murdock_air3 murdock_air4 murdock_air5 murdock_air6 murdock_air7 murdock_air8 murdock_air9 "
     "murdock_air_x1 murdock_air_x2 murdock_air_x3 murdock_air_x4 murdock_air_x5 murdock_air_x6 perp_org1 "
     "perp_org2 perp_org3 perp_org4 sabotage sabotage1 smog_storm smog_storm1 smog_storm2 smog_storm3 space_race "
     "space_race1 space_race2 space_race3 space_race4 space_race5 terror_management_x1 terror_management_x2 "
     "terror_management_x3 the_call1"},
    {"GMod Tower", "gmt_"},
    {"Gun Game", "gg_ scoutzknivez"},
    {"Half-Life 2",
     "d1_canals_01 d1_canals_01a d1_canals_02 d1_canals_03 d1_canals_05 d1_canals_06 d1_canals_07 d1_canals_08 "
     "d1_canals_09 d1_canals_10 d1_canals_11 d1_canals_12 d1_canals_13 d1_eli_01 d1_eli_02 d1_town_01 "
     "d1_town_01a d1_town_02 d1_town_02a d1_town_03 d1_town_04 d1_town_05 d1_trainstation_01 d1_trainstation_02 "
     "d1_trainstation_03 d1_trainstation_04 d1_trainstation_05 d1_trainstation_06 d2_coast_01 d2_coast_03 "
     "d2_coast_04 d2_coast_05 d2_coast_07 d2_coast_08 d2_coast_09 d2_coast_10 d2_coast_11 d2_coast_12 "
     "d2_prison_01 d2_prison_02 d2_prison_03 d2_prison_04 d2_prison_05 d2_prison_06 d2_prison_07 d2_prison_08 "
     "d3_breen_01 d3_c17_01 d3_c17_02 d3_c17_03 d3_c17_04 d3_c17_05 d3_c17_06a d3_c17_06b d3_c17_07 d3_c17_08 "
     "d3_c17_09 d3_c17_10a d3_c17_10b d3_c17_11 d3_c17_12 d3_c17_12b d3_c17_13 d3_citadel_01 d3_citadel_02 "
     "d3_citadel_03 d3_citadel_04 d3_citadel_05"},
    {"Half-Life 2: Deathmatch", "dm_ halls3"},
    {"Half-Life 2: Episode 1",
     "ep1_c17_00 ep1_c17_00a ep1_c17_01 ep1_c17_01a ep1_c17_02 ep1_c17_02a ep1_c17_02b ep1_c17_05 ep1_c17_06 "
     "ep1_citadel_00 ep1_citadel_01 ep1_citadel_02 ep1_citadel_02b ep1_citadel_03 ep1_citadel_04"},
    {"Half-Life 2: Episode 2",
     "ep2_outland_01 ep2_outland_01a ep2_outland_02 ep2_outland_03 ep2_outland_04 ep2_outland_05 ep2_outland_06 "
     "ep2_outland_06a ep2_outland_07 ep2_outland_08 ep2_outland_09 ep2_outland_10 ep2_outland_10a ep2_outland_11 "
     "ep2_outland_11a ep2_outland_11b ep2_outland_12 ep2_outland_12a"},
    {"Half-Life 2: Lost Coast", "d2_lostcoast"},
    {"Half-Life Deathmatch",
     "boot_camp bounce crossfire datacore frenzy lambda_bunker rapidcore snarkpit stalkyard subtransit undertow"},
    {"INFRA", "infra_"},
    {"Insurgency",
     "buhriz buhriz_coop buhriz_night contact contact_coop contact_night district district_coop district_night "
     "drycanal drycanal_coop drycanal_night embassy embassy_coop embassy_night heights heights_coop "
     "heights_night ins_ kandagal kandagal_night market market_coop market_night ministry ministry_coop "
     "ministry_night panj panj_night peak peak_night revolt revolt_coop revolt_night siege siege_coop sinjar "
     "sinjar_coop sinjar_night station station_night tell tell_coop tell_night uprising uprising_night "
     "verticality verticality_coop verticality_night"},
    {"Jailbreak", "ba_ jail_ jb_"},
    {"Klaus Veen's Treason", "t_"},
    {"Left 4 Dead", "l4d_"},
    {"Left 4 Dead 2", "curling_stadium tutorial_standards tutorial_standards_vs"},
    {"Military Conflict: Vietnam", "mcv_"},
    {"Minigames", "mg_"},
    {"Nuclear Dawn",
     "clocktower coast downtown gate hydro metro metro_training oasis oilfield silo sk_metro training"},
    {"Pirate Ship Wars", "pw_"},
    {"Pirates, Vikings, & Knights II", "bt_ lts_ te_ tw_"},
    {"Portal", "escape_ testchmb_"},
    {"Portal 2", "e1912"},
    {"Prop Hunt", "ph_"},
    {"Roleplay", "rp_"},
    {"Sled Build", "slb_"},
    {"Spacebuild", "sb_"},
    {"Stop it Slender", "slender_"},
    {"Stranded", "gms_"},
    {"Surf", "surf_"},
    {"Team Fortress 2",
     "2koth_ achievement_ arena_ cp_ cppl_ ctf_ htf_ itemtest koth_ mvm_ pass_ pd_ pl_ plr_ rd_ sd_ tc_ tow_ tr_ "
     "trade_ vsh_ zi_"},
    {"The Stalker", "ts_"},
    {"Zombie Escape", "ze_"},
    {"Zombie Panic! Source", "zpa_ zph_ zpl_ zpo_ zps_"},
    {"Zombie Survival", "zm_ zombiesurvival_ zs_"},
});

/// Lua patterns between bars, as a gamemode gives them. The last two are the gamemodes that come with the game.
constexpr auto by_pattern = std::to_array<Row>({
    {"Alien Swarm", "^asi-"},
    {"Half-Life", "^c%da|^t0a"},
    {"Left 4 Dead 2", "^c%dm|^c1%dm"},
    {"Portal 2", "^mp_coop_|^sp_a"},
    {"Sandbox", "^gm_|^gmod_|^phys_"},
    {"Trouble in Terrorist Town", "^ttt_"},
});

constexpr std::string_view hidden_names =
    "c4a1y c5m1_waterfront_sndscape credits d2_coast_02 d3_c17_02_camera ep1_citadel_00_demo intro sdk_ test test_ vst_";
constexpr std::string_view hidden_patterns = "^background|^devtest|^ep1_background|^ep2_background|^styleguide";
// clang-format on

}  // namespace dh::source::category_table
