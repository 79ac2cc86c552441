std = "luajit"
max_line_length = 120

-- All that the addon uses of the game, besides the methods of its entities, vectors, matrices and panels.
files["clients/gmod"] = {
  globals = { "DigitalHeaven" },
  read_globals = {
    "AddCSLuaFile", "CreateClientConVar", "CurTime", "GetConVar", "IsValid", "LocalPlayer", "RunConsoleCommand",
    "SERVER", "SysTime", "Vector", "g_SpawnMenu", "include",
    concommand = { fields = { "Add" } },
    ents = { fields = { "FindByClass" } },
    file = { fields = { "CreateDir", "Delete", "Read", "Rename", "Write" } },
    game = { fields = { "MountGMA", "SinglePlayer" } },
    hook = { fields = { "Add", "Remove", "Run" } },
    list = { fields = { "Set" } },
    math = { fields = { "Clamp", "Rand" } },
    net = { fields = { "ReadString", "Receive", "SendToServer", "Start", "WriteString" } },
    player = { fields = { "GetAll" } },
    player_manager = { fields = { "AddValidHands", "AddValidModel", "TranslatePlayerModel" } },
    spawnmenu = { fields = { "AddToolMenuOption" } },
    util = {
      fields = {
        "AddNetworkString", "CRC", "GetModelInfo", "JSONToTable", "KeyValuesToTable", "PrecacheModel", "TableToJSON",
      },
    },
    vgui = { fields = { "Create" } },
  },
}
