// Every ready-made module, as one file.

export * from "./small.js";
export * as askForm from "../modules/askForm.js";
export * as showChart from "../modules/showChart.js";
export * as showTable from "../modules/showTable.js";
